#include "io/native/hash.h"

#ifdef EVERYGRAD_HAS_OPENSSL
#include <openssl/evp.h>

#include <algorithm>
#include <memory>

#include "base/check.h"
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_OPENSSL
std::string hash_of(const std::string& algorithm, std::string_view prefix, const FileReader& file) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  unsigned char hash[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  bool succeeded = context &&
                   EVP_DigestInit_ex(context.get(), algorithm == "SHA-1" ? EVP_sha1() : EVP_sha256(), nullptr) == 1 &&
                   EVP_DigestUpdate(context.get(), prefix.data(), prefix.size()) == 1;
  constexpr int64_t kPieceBytes = int64_t{1} << 22;
  for (int64_t offset = 0; succeeded && offset < file.size; offset += kPieceBytes) {
    const Bytes piece = file.read_at(offset, std::min(kPieceBytes, file.size - offset)).get();
    succeeded = EVP_DigestUpdate(context.get(), piece.data(), piece.size()) == 1;
  }
  succeeded = succeeded && EVP_DigestFinal_ex(context.get(), hash, &size) == 1;
  if (!succeeded) fail(ErrorKind::io, "OpenSSL cannot compute a ", algorithm);
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string digits;
  for (const unsigned char byte : std::span(hash, size)) digits += {kDigits[byte >> 4], kDigits[byte & 15]};
  return digits;
}
#else
std::string hash_of(const std::string& /*algorithm*/, std::string_view /*prefix*/, const FileReader& /*file*/) {
  return "";
}
#endif

}  // namespace everygrad::io
