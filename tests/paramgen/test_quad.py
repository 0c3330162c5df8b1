"""The curves' certificates come from the generator, which serves other primes too."""

import pytest

from pmns_paramgen import certificate, generate

CURVES = {
    **dict.fromkeys(("secp224r1", "prime256v1", "secp384r1", "secp521r1"), 0),
    **dict.fromkeys(("brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"), 0),
    "secp256k1": 21,
}


@pytest.mark.parametrize(("curve", "delta"), CURVES.items())
def test_a_curve_certificate_regenerates(root, curve, delta):
    committed = root / f"certs/public/quad/{curve}.cert"
    assert certificate(generate(curve, "quad", delta=delta)).encode() == committed.read_bytes()


def test_the_dense_certificate_regenerates(root):
    committed = root / "certs/public/quad/prime256v1-dense.cert"
    system = generate("prime256v1", "quad", form="trinomial")
    assert certificate(system).encode() == committed.read_bytes()


@pytest.mark.parametrize("source", ["prime192v1", "SM2", "brainpoolP320r1", "2^255-19", "2^127-1"])
def test_another_prime_is_admitted(check, source):
    assert check(certificate(generate(source, "quad"))) == ""
