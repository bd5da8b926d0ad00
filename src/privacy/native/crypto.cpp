#include "privacy/crypto.h"

#include "base/check.h"

#ifdef EVERYGRAD_HAS_OPENSSL
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <array>
#include <memory>
#endif

namespace everygrad::privacy {

#ifdef EVERYGRAD_HAS_OPENSSL
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using KeyContext = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;
using Cipher = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

const unsigned char* in(View bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* out(io::Bytes& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

int size_of(View bytes) {
  check(bytes.size() <= INT32_MAX, "OpenSSL takes at most 2 GiB at once");
  return static_cast<int>(bytes.size());
}

void expect(bool succeeded, const char* failure) {
  if (!succeeded) fail(ErrorKind::format, failure);
}

/// Runs AES-256 over `bytes`, in place, with a nonce of zeros.
Cipher run_cipher(const EVP_CIPHER* mode, View key, bool encrypts, io::Bytes& bytes) {
  constexpr std::array<unsigned char, 16> kNonce{};
  Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  int written = 0;
  expect(cipher && key.size() == kKeyBytes &&
             EVP_CipherInit_ex(cipher.get(), mode, nullptr, in(key), kNonce.data(), encrypts ? 1 : 0) == 1 &&
             EVP_CipherUpdate(cipher.get(), out(bytes), &written, in(bytes), size_of(bytes)) == 1,
         "OpenSSL cannot run AES");
  return cipher;
}

}  // namespace

bool has_crypto() { return true; }

io::Bytes secret_bytes(size_t count) {
  io::Bytes bytes(count);
  expect(RAND_priv_bytes(out(bytes), size_of(bytes)) == 1, "OpenSSL cannot draw random numbers");
  return bytes;
}

Future<io::Bytes> sha256(View bytes) {
  io::Bytes hash(kKeyBytes);
  expect(EVP_Digest(bytes.data(), bytes.size(), out(hash), nullptr, EVP_sha256(), nullptr) == 1, "OpenSSL cannot hash");
  co_return hash;
}

Future<io::Bytes> x25519(View private_key, View public_key) {
  const Key own(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, in(private_key), private_key.size()),
                EVP_PKEY_free);
  const Key other(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, in(public_key), public_key.size()),
                  EVP_PKEY_free);
  const KeyContext context(own ? EVP_PKEY_CTX_new(own.get(), nullptr) : nullptr, EVP_PKEY_CTX_free);
  io::Bytes secret(kKeyBytes);
  size_t size = secret.size();
  expect(context && other && EVP_PKEY_derive_init(context.get()) == 1 &&
             EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1 &&
             EVP_PKEY_derive(context.get(), out(secret), &size) == 1,
         "a public key is invalid");
  co_return secret;
}

Future<io::Bytes> derive_key(View secret, View purpose) {
  const KeyContext context(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
  io::Bytes key(kKeyBytes);
  size_t size = key.size();
  expect(context && EVP_PKEY_derive_init(context.get()) == 1 &&
             EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
             EVP_PKEY_CTX_set1_hkdf_key(context.get(), in(secret), size_of(secret)) == 1 &&
             EVP_PKEY_CTX_add1_hkdf_info(context.get(), in(purpose), size_of(purpose)) == 1 &&
             EVP_PKEY_derive(context.get(), out(key), &size) == 1,
         "OpenSSL cannot derive a key");
  co_return key;
}

Future<io::Bytes> key_stream(View key, size_t count) {
  io::Bytes bytes(count);
  run_cipher(EVP_aes_256_ctr(), key, true, bytes);
  co_return bytes;
}

Future<io::Bytes> encrypt(View key, View message) {
  io::Bytes bytes(message.begin(), message.end()), tag(kTagBytes);
  const Cipher cipher = run_cipher(EVP_aes_256_gcm(), key, true, bytes);
  int written = 0;
  expect(EVP_CipherFinal_ex(cipher.get(), out(tag), &written) == 1 &&
             EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, kTagBytes, tag.data()) == 1,
         "OpenSSL cannot run AES");
  bytes.insert(bytes.end(), tag.begin(), tag.end());
  co_return bytes;
}

Future<io::Bytes> decrypt(View key, View message) {
  expect(message.size() >= kTagBytes, "an encrypted message is cut short");
  io::Bytes bytes(message.begin(), message.end() - kTagBytes), tag(message.end() - kTagBytes, message.end());
  const Cipher cipher = run_cipher(EVP_aes_256_gcm(), key, false, bytes);
  int written = 0;
  expect(EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_SET_TAG, kTagBytes, tag.data()) == 1 &&
             EVP_CipherFinal_ex(cipher.get(), out(tag), &written) == 1,
         "an encrypted message has been changed");
  co_return bytes;
}
#else
namespace {

[[noreturn]] void refuse() {
  fail(ErrorKind::invalid_argument, "privacy needs OpenSSL, and this build does not have it");
}

}  // namespace

bool has_crypto() { return false; }
io::Bytes secret_bytes(size_t /*count*/) { refuse(); }
Future<io::Bytes> sha256(View /*bytes*/) { refuse(); }
Future<io::Bytes> x25519(View /*private_key*/, View /*public_key*/) { refuse(); }
Future<io::Bytes> derive_key(View /*secret*/, View /*purpose*/) { refuse(); }
Future<io::Bytes> key_stream(View /*key*/, size_t /*count*/) { refuse(); }
Future<io::Bytes> encrypt(View /*key*/, View /*message*/) { refuse(); }
Future<io::Bytes> decrypt(View /*key*/, View /*message*/) { refuse(); }
#endif

}  // namespace everygrad::privacy
