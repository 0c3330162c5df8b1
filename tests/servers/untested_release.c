/* Preloaded, makes libcrypto claim a release line that pmns cannot have met. */
unsigned OPENSSL_version_minor(void);

__attribute__((visibility("default"))) unsigned OPENSSL_version_minor(void)
{
    return 99;
}
