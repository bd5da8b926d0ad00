#include "distributed/native/certificate.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/check.h"
#include "io/tensors/stored.h"
#include "platform/paths.h"
#include "privacy/crypto.h"

namespace everygrad::distributed {
namespace {

namespace fs = std::filesystem;
using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;
using Buffer = std::unique_ptr<BIO, decltype(&BIO_free)>;

constexpr const char *kCertificateFile = "certificate.pem", *kKeyFile = "key.pem";

void expect(bool succeeded) {
  if (!succeeded) fail(ErrorKind::io, "OpenSSL cannot make a certificate");
}

void add_extension(X509* certificate, int name, const std::string& value) {
  const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, name, value.c_str()), X509_EXTENSION_free);
  expect(extension && X509_add_ext(certificate, extension.get(), -1) == 1);
}

template <class Write>
void write_pem(const fs::path& path, const Write& write) {
  const Buffer buffer(BIO_new(BIO_s_mem()), BIO_free);
  expect(buffer && write(buffer.get()) == 1);
  char* text = nullptr;
  const auto size = static_cast<size_t>(BIO_get_mem_data(buffer.get(), &text));
  io::write_file(path.string(), io::bytes_of({text, size}));
}

void make_certificate(const fs::path& folder, const std::string& host) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60, kDays = 3650;
  // Browsers take no certificate on Ed25519.
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const Certificate made(X509_new(), X509_free);
  expect(key && made);
  // Firefox refuses a second certificate that has the name and the serial number of an earlier one.
  const io::Bytes drawn = privacy::secret_bytes(8);
  const uint64_t serial = io::Cursor{drawn}.number(8) >> 1;
  X509_NAME* name = X509_get_subject_name(made.get());
  expect(X509_set_version(made.get(), X509_VERSION_3) == 1 &&
         ASN1_INTEGER_set_uint64(X509_get_serialNumber(made.get()), serial) == 1 &&
         X509_gmtime_adj(X509_getm_notBefore(made.get()), -kDay) != nullptr &&
         X509_gmtime_adj(X509_getm_notAfter(made.get()), kDays * kDay) != nullptr &&
         X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("everygrad serve"),
                                    -1, -1, 0) == 1 &&
         X509_set_issuer_name(made.get(), name) == 1 && X509_set_pubkey(made.get(), key.get()) == 1);
  const std::string address = host.substr(0, host.find('%'));
  const bool is_address = address.find(':') != address.npos || address.find_first_not_of("0123456789.") == address.npos;
  add_extension(made.get(), NID_subject_alt_name, concat(is_address ? "IP:" : "DNS:", address));
  // Whoever trusts it must not come to trust what its key signs.
  add_extension(made.get(), NID_basic_constraints, "critical,CA:FALSE");
  add_extension(made.get(), NID_ext_key_usage, "serverAuth");
  expect(X509_sign(made.get(), key.get(), EVP_sha256()) > 0);
  write_pem(folder / kCertificateFile, [&](BIO* out) { return PEM_write_bio_X509(out, made.get()); });
  write_pem(folder / kKeyFile,
            [&](BIO* out) { return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr); });
}

}  // namespace

OwnCertificate own_certificate(const std::string& folder, const std::string& host) try {
  std::string name = host;
  std::ranges::replace(name, ':', '-');
  const fs::path own = fs::path(folder) / name;
  if (!exists(own)) {
    // Several coordinators may start at once. The first to rename its folder wins, and all use that one.
    const fs::path draft = concat(own.string(), ".", privacy::to_hex(privacy::secret_bytes(8)));
    create_directories(draft);
    platform::make_private(draft);
    make_certificate(draft, host);
    std::error_code has_lost;
    rename(draft, own, has_lost);
    remove_all(draft);
  }
  const io::Bytes pem = io::read_file((own / kCertificateFile).string());
  const Buffer buffer(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const Certificate kept(PEM_read_bio_X509(buffer.get(), nullptr, nullptr, nullptr), X509_free);
  if (!kept) fail(ErrorKind::io, own.string(), " holds no valid certificate; delete it to have a new one made");
  return {(own / kCertificateFile).string(), (own / kKeyFile).string(), fingerprint_of(kept.get())};
} catch (const fs::filesystem_error& error) {
  fail(ErrorKind::io, "cannot keep a certificate in ", folder, ": ", error.code().message());
}

std::string fingerprint_of(const X509* certificate) {
  io::Bytes hash(privacy::kKeyBytes);
  const bool has_hash =
      certificate != nullptr &&
      X509_digest(certificate, EVP_sha256(), reinterpret_cast<unsigned char*>(hash.data()), nullptr) == 1;
  return has_hash ? privacy::to_hex(hash) : "";
}

}  // namespace everygrad::distributed
