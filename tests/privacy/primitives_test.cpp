// The accountant, the noise, and the parts of a secure sum.
#include <cmath>

#include "distributed/wire/fixed_point.h"
#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "privacy/noise.h"
#include "privacy/shamir.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace privacy;

io::Bytes from_hex(const std::string& hex) {
  io::Bytes bytes;
  for (size_t i = 0; i < hex.size(); i += 2)
    bytes.push_back(static_cast<std::byte>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  return bytes;
}

TEST(Accountant, GivesTheValuesOfOpacus) {
  EXPECT_NEAR(epsilon(1.5, 0.04, 2250, 1e-5), 7.32911117143, 1e-9);
  EXPECT_NEAR(epsilon(1.5, 1, 90, 1e-5), 48.8016928249, 1e-9);
  EXPECT_EQ(epsilon(1.5, 1, 0), 0);
}

TEST(Accountant, FindsTheLeastNoiseForABudget) {
  for (const double rate : {0.01, 1.0}) {
    const double sigma = noise_multiplier(3, rate, 500);
    EXPECT_LE(epsilon(sigma, rate, 500), 3);
    EXPECT_GT(epsilon(0.999 * sigma, rate, 500), 3);
  }
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"no amount of noise"}, [] { noise_multiplier(1e-9, 1, 10); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"delta"}, [] { epsilon(1, 1, 1, 1); }));
}

TEST(Noise, IsGaussianOfItsScaleAndIgnoresTheSeed) {
  constexpr int64_t kCount = 200'001;
  std::vector<float> first(kCount), second(kCount);
  for (std::vector<float>* values : {&first, &second}) {
    manual_seed(1);
    add_noise(*values, 3);
  }
  const Tensor a = tensor(first, kCount) / 3, b = tensor(second, kCount) / 3;
  // Each bound is six standard errors.
  const double error = 6 / std::sqrt(kCount);
  EXPECT_NEAR(a.mean().item<double>(), 0, error);
  EXPECT_NEAR(a.square().mean().item<double>(), 1, std::sqrt(2) * error);
  EXPECT_NEAR(a.pow(4).mean().item<double>(), 3, std::sqrt(96) * error);
  EXPECT_NEAR((a * b).mean().item<double>(), 0, error);
  EXPECT_NEAR((a * a.roll(1)).mean().item<double>(), 0, error);
}

TEST(Cryptography, GivesThePublishedValues) {
  // RFC 7748, section 6.1; and RFC 5869, case 3, whose secret is 22 bytes of 11.
  EXPECT_EQ(to_hex(public_key_of(from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")).get()),
            "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
  EXPECT_EQ(to_hex(derive_key(io::Bytes(22, std::byte{11}), {}).get()),
            "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d");
  const io::Bytes key = secret_bytes(kKeyBytes);
  io::Bytes message = encrypt(key, io::bytes_of("words")).get();
  EXPECT_EQ(io::as_text(decrypt(key, message).get()), "words");
  message[0] ^= std::byte{1};
  EXPECT_THROW(decrypt(key, message).get(), Error);
}

TEST(Shamir, NeedsTheThreshold) {
  const io::Bytes secret = secret_bytes(32);
  const std::vector<io::Bytes> shares = split_secret(secret, 3, kMostShares);
  EXPECT_EQ(combine_shares({{0, shares[0]}, {100, shares[100]}, {254, shares[254]}}), secret);
  EXPECT_NE(combine_shares({{0, shares[0]}, {100, shares[100]}}), secret);
}

TEST(FixedPoint, SumsOfTheMostMembersAreRight) {
  using namespace distributed;
  Words sum(2 + 2 * kWideWords);
  for (int member = 0; member < kMostShares; ++member) {
    Words own;
    append_narrow(own, std::vector{64.0F, -1e-3F}, 1.0 / kMostShares, 64);
    append_wide(own, 7e16);
    append_wide(own, -1.25e-3);
    std::ranges::transform(own, sum, sum.begin(), std::plus());
  }
  WordReader reader{sum};
  EXPECT_NEAR(reader.narrow(64), 64, 2e-5);
  EXPECT_NEAR(reader.narrow(64), -1e-3, 2e-5);
  EXPECT_DOUBLE_EQ(reader.wide(), 255 * 7e16);
  EXPECT_NEAR(reader.wide(), 255 * -1.25e-3, 1e-7);
  for (const float wrong : {65.0F, NAN}) EXPECT_THROW(append_narrow(sum, std::vector{wrong}, 1, 64), Error);
}

TEST(SecureSum, AMemberRefusesWhatWouldExposeIt) {
  const auto refuses = [](const char* words, const std::function<void()>& work) {
    return throws(ErrorKind::format, {words}, work);
  };
  EXPECT_TRUE(refuses("would not hide", [] { SumMember({}, 0, 4, 2); }));
  EXPECT_TRUE(refuses("would not hide", [] { SumMember({}, 0, 1, 1); }));
  std::vector<SumMember> members;
  io::Bytes keys;
  for (int i = 0; i < 3; ++i) io::append(keys, members.emplace_back(Words{1}, 0, 3, 2).advertise().get());
  std::vector<io::Bytes> shares(3);
  for (SumMember& member : members) {
    const io::Bytes sent = member.share(keys).get();
    for (size_t i = 0; i < 3; ++i) io::append(shares[i], View(sent).subspan(i * kSharesBytes, kSharesBytes));
  }
  EXPECT_TRUE(refuses("threshold", [&] { members[0].upload({0}, View(shares[0]).first(kSharesBytes)).get(); }));
  for (const size_t i : {1, 2}) members[i].upload({0, 1, 2}, shares[i]).get();
  EXPECT_TRUE(refuses("threshold", [&] { members[1].reveal({1}); }));
  // A second answer could give the key of a member whose seed the first gave.
  members[2].reveal({0, 1, 2});
  EXPECT_TRUE(refuses("once each", [&] { members[2].reveal({1, 2}); }));
}

}  // namespace
}  // namespace everygrad::testing
