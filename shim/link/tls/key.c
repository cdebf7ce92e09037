/* A key file is three words: "isthmus-key", a version, and a secret in hexadecimal. It is read as
 * it may look after an editor or a paste, and it appears whole or not at all. */
#include "shim/link/key.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shim/link/tls/visit.h"

#define KEY_WORD "isthmus-key"
#define KEY_VERSION "1"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SPACES " \t\r\n"

enum { KEY_DIGITS = 2 * LINK_KEY_BYTES, LONGEST_FILE = 4096 };

const char *link_key_label(LinkKeyPurpose purpose) {
    static const char *const labels[] = {"isthmus link 1", "isthmus router 1", "isthmus mark 1"};
    return labels[purpose];
}

/* If one cannot be made, making the file says why. */
void link_make_folders_above(const char *path) {
    char folder[LINK_PATH_BYTES];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, S_IRWXU);
    }
}

static bool write_new_secret(int file) {
    LinkKey secret;
    if (getrandom(secret.bytes, LINK_KEY_BYTES, 0) != LINK_KEY_BYTES)
        return false;
    char digits[KEY_DIGITS + 1];
    for (int i = 0; i < LINK_KEY_BYTES; i++)
        sprintf(digits + 2 * i, "%02x", secret.bytes[i]);
    bool written = dprintf(file, KEY_WORD " " KEY_VERSION " %s\n", digits) > 0 && fsync(file) == 0;
    explicit_bzero(&secret, sizeof secret);
    explicit_bzero(digits, sizeof digits);
    return written;
}

/* Never replaces a file. NFS has only the first way, and some file systems only the second. */
static bool put_in_place(const char *draft, const char *path) {
    return link(draft, path) == 0 || errno == EEXIST ||
           renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || errno == EEXIST;
}

bool link_key_install(const char *path, const char *text, LinkError *error) {
    if (access(path, F_OK) == 0)
        return true;
    link_make_folders_above(path);
    char draft[LINK_PATH_BYTES + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    bool made = file >= 0 &&
                (text ? write(file, text, strlen(text)) == (ssize_t)strlen(text) && fsync(file) == 0
                      : write_new_secret(file)) &&
                put_in_place(draft, path);
    if (!made)
        link_fail(error, "cannot make the key file %s: %m; name one in ISTHMUS_KEY_FILE", path);
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return made;
}

static bool refuse_malformed(const char *path, LinkError *error) {
    return link_fail(error,
                     "the key file %s is malformed: it must hold '" KEY_WORD " " KEY_VERSION
                     "' and %d hexadecimal digits, in ASCII; copy it again, or remove the one at "
                     "the default place to have a new key made",
                     path, KEY_DIGITS);
}

static bool read_private_text(int file, const char *path, char text[LONGEST_FILE + 1],
                              LinkError *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return link_fail(error, "the key file %s is not an ordinary file", path);
    if (status.st_mode & (S_IRWXG | S_IRWXO))
        return link_fail(error, "the key file %s is open to other users; run chmod 600 on it",
                         path);
    ssize_t size = read(file, text, LONGEST_FILE);
    if (size < 0)
        return link_fail(error, "cannot read the key file %s: %m", path);
    text[size] = 0;
    return (off_t)strlen(text) == status.st_size || refuse_malformed(path, error);
}

static bool parse_secret(char *text, const char *path, LinkKey *secret, LinkError *error) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    char *rest = NULL;
    const char *word = strtok_r(text, SPACES, &rest);
    const char *version = strtok_r(NULL, SPACES, &rest);
    const char *digits = strtok_r(NULL, SPACES, &rest);
    if (!word || !version || !digits || strcmp(word, KEY_WORD) != 0)
        return refuse_malformed(path, error);
    if (strcmp(version, KEY_VERSION) != 0)
        return link_fail(error,
                         "the key file %s is of version %.4s, and this Isthmus reads only "
                         "version " KEY_VERSION "; use a newer Isthmus",
                         path, version);
    if (strlen(digits) != KEY_DIGITS || digits[strspn(digits, "0123456789abcdefABCDEF")] ||
        strtok_r(NULL, SPACES, &rest))
        return refuse_malformed(path, error);
    for (int i = 0; i < LINK_KEY_BYTES; i++)
        secret->bytes[i] =
            (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    return true;
}

static bool read_secret(const char *path, LinkKey *secret, LinkError *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return link_fail(error,
                         "cannot open the key file %s: %m; copy a key there, or change "
                         "ISTHMUS_KEY_FILE",
                         path);
    char text[LONGEST_FILE + 1] = "";
    bool good =
        read_private_text(file, path, text, error) && parse_secret(text, path, secret, error);
    explicit_bzero(text, sizeof text);
    close(file);
    return good;
}

static bool derive(LinkKey *secret, const char *label, LinkKey *key, LinkError *error) {
    LinkVisit visit;
    if (!link_visit_begin(&visit, error))
        return false;
    OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, "SHA256", 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, secret->bytes, LINK_KEY_BYTES),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_INFO, (char *)label, strlen(label)),
        OSSL_PARAM_construct_end(),
    };
    EVP_KDF *hkdf = EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(hkdf);
    bool derived =
        (context && EVP_KDF_derive(context, key->bytes, LINK_KEY_BYTES, parameters) == 1) ||
        link_visit_fail(error, "cannot derive a key");
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(hkdf);
    link_visit_end(&visit);
    return derived;
}

bool link_key_create(const char *path, LinkError *error) {
    return link_key_install(path, NULL, error);
}

bool link_key_load(const LinkSettings *settings, LinkKeyPurpose purpose, LinkKey *key,
                   LinkError *error) {
    const char *path = settings->key_file;
    if (!path[0])
        return link_fail(error, "there is no home folder for a key; set ISTHMUS_KEY_FILE");
    LinkKey secret;
    bool loaded = (settings->key_file_named || link_key_create(path, error)) &&
                  read_secret(path, &secret, error) &&
                  derive(&secret, link_key_label(purpose), key, error);
    explicit_bzero(&secret, sizeof secret);
    return loaded;
}
