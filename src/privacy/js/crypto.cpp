// The primitives in browsers and Node. bindings/js/hosts/crypto.js is the JavaScript side.
#include "privacy/crypto.h"
#include "backends/js_call.h"
#include "base/check.h"

namespace everygrad::privacy {
namespace {

/// In the order of the list in crypto.js.
enum class Primitive : int { sha256, x25519, derive_key, key_stream, encrypt, decrypt };

EVERYGRAD_JS_IMPORT(eg_has_crypto, bool());
EVERYGRAD_JS_IMPORT(eg_secret_bytes, void(std::byte* bytes, size_t count));
EVERYGRAD_JS_IMPORT(eg_crypto,
                    void(Primitive primitive, const std::byte* key, size_t key_size, const std::byte* data, size_t size,
                         std::byte* result, size_t result_size, js::Settle settle, Promise<>* promise));

Future<io::Bytes> run(Primitive primitive, View key, View data, size_t result_size) {
  check(has_crypto(), "a page has no WebCrypto on plain http, so it needs https");
  io::Bytes result(result_size);
  try {
    co_await js::start(eg_crypto, primitive, key.data(), key.size(), data.data(), data.size(), result.data(),
                       result.size(), js::settle);
  } catch (const Error& error) {
    fail(ErrorKind::format, "WebCrypto refused a key or a message: ", error.what());
  }
  co_return result;
}

}  // namespace

bool has_crypto() { return eg_has_crypto(); }

io::Bytes secret_bytes(size_t count) {
  io::Bytes bytes(count);
  eg_secret_bytes(bytes.data(), count);
  return bytes;
}

Future<io::Bytes> sha256(View bytes) { return run(Primitive::sha256, {}, bytes, kKeyBytes); }
Future<io::Bytes> x25519(View private_key, View public_key) {
  return run(Primitive::x25519, private_key, public_key, kKeyBytes);
}
Future<io::Bytes> derive_key(View secret, View purpose) {
  return run(Primitive::derive_key, secret, purpose, kKeyBytes);
}
Future<io::Bytes> key_stream(View key, size_t count) { return run(Primitive::key_stream, key, {}, count); }
Future<io::Bytes> encrypt(View key, View message) {
  return run(Primitive::encrypt, key, message, message.size() + kTagBytes);
}
Future<io::Bytes> decrypt(View key, View message) {
  return run(Primitive::decrypt, key, message, std::max(message.size(), kTagBytes) - kTagBytes);
}

}  // namespace everygrad::privacy
