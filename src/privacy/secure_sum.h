// Secure aggregation (Bonawitz et al., 2017): a server learns the sum of its members' vectors, modulo 2^32, and nothing
// of any one. This file has each side's computations, and sends nothing. One sum takes four steps:
//
//   1. Each member advertises two new public keys, one for encryption and one for masks.
//   2. It sends every other an encrypted share of its private mask key, and of a secret seed.
//   3. It uploads its vector, plus its seed's mask, plus a mask for each other member. The two masks of a pair cancel.
//   4. For each member, it reveals its share of the seed if that member uploaded, and otherwise of the mask key.
//
// A member is known by its index among those who advertised. Each step needs `threshold` members.
#pragma once

#include <map>
#include <vector>

#include "privacy/crypto.h"

namespace everygrad::privacy {

using Words = std::vector<uint32_t>;
using Members = std::vector<int32_t>;

/// The sizes of a member's two public keys, and of the two shares that it sends another.
inline constexpr size_t kAdvertisedBytes = 2 * kKeyBytes, kSharesBytes = 2 * kKeyBytes + kTagBytes;

/// One member's part in one sum. Each method may be called once, in order, and throws if its arguments would let the
/// server learn more than the sum. The object and the arguments must outlive each future.
class SumMember {
 public:
  /// At most `invited` members take part.
  SumMember(Words words, int64_t round, int64_t invited, int64_t threshold);

  Future<io::Bytes> advertise();
  /// Takes everyone's keys. Returns the encrypted shares for each of them.
  Future<io::Bytes> share(View all_keys);
  /// Takes the members that have shared, with their shares for this one. Returns the masked vector.
  Future<Words> upload(const Members& sharers, View shares);
  /// Takes the members that have uploaded. Returns one share for each of the sharers.
  io::Bytes reveal(const Members& uploaders);

 private:
  void begin_step(int step);
  void check_members(const Members& members, int64_t count) const;

  Words words_;
  int64_t round_, invited_, threshold_;
  int steps_ = 0;
  io::Bytes encryption_key_, mask_key_, seed_, advertised_, all_keys_;
  int32_t index_ = 0;
  /// By member: the secret agreed for encryption; and once it has shared, its key's share followed by its seed's.
  std::map<int32_t, io::Bytes> agreed_, shares_;
};

/// What a server has gathered in one sum.
struct SumTranscript {
  int64_t round, threshold;
  io::Bytes all_keys = {};
  Members sharers = {}, uploaders = {};
  Words masked_sum = {};
  /// The results of `reveal`, by member.
  std::map<int32_t, io::Bytes> revealed = {};
};

/// Removes the masks from the sum. If a member has lied, the result is random.
Future<Words> unmask(SumTranscript transcript);

}  // namespace everygrad::privacy
