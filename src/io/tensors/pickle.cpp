// A pickle is a program for a stack machine. These are the opcodes that protocols 2 to 5 write for plain data.
#include "io/tensors/pickle.h"

#include <map>

namespace everygrad::io {
namespace {

using Kind = PickleValue::Kind;
using Items = std::vector<const PickleValue*>;

constexpr size_t kMostOpcodes = 5'000'000, kLongestName = 256;

class Machine {
 public:
  Machine(Cursor& cursor, std::deque<PickleValue>& arena) : in_(cursor), arena_(arena) {}

  const PickleValue& run() {
    for (size_t count = 0; count < kMostOpcodes; ++count) {
      const auto opcode = static_cast<uint8_t>(in_.number(1));
      if (opcode == '.') return pop();
      check_format(push_literal(opcode) || build(opcode) || use_memo(opcode), "its pickle has the unknown opcode ",
                   int64_t{opcode});
    }
    fail(ErrorKind::format, "its pickle has more than ", kMostOpcodes, " steps");
  }

 private:
  void push(PickleValue value) { stack_.push_back(&arena_.emplace_back(std::move(value))); }
  void push_integer(int64_t value) { push({Kind::integer, value}); }
  void push_text(size_t width) {
    push({.kind = Kind::text, .text = std::string(as_text(in_.take(in_.number(width))))});
  }

  PickleValue& top() const {
    check_format(stack_.size() > (marks_.empty() ? 0 : marks_.back()), "its pickle is damaged");
    return *stack_.back();
  }

  PickleValue& pop() {
    PickleValue& value = top();
    stack_.pop_back();
    return value;
  }

  Items pop_last(size_t count) {
    Items items(count);
    while (count > 0) items[--count] = &pop();
    return items;
  }

  Items pop_to_mark() {
    check_format(!marks_.empty(), "its pickle is damaged");
    const Items items = pop_last(stack_.size() - marks_.back());
    marks_.pop_back();
    return items;
  }

  std::string_view line() {
    const size_t length = as_text(in_.rest).find('\n');
    check_format(length != std::string::npos, "its pickle is cut short");
    return as_text(in_.take(length + 1)).substr(0, length);
  }

  void push_global(std::string_view module, std::string_view name) {
    check_format(module.size() + name.size() <= kLongestName, "its pickle is damaged");
    push({.kind = Kind::global, .text = concat(module, ".", name)});
  }

  bool push_literal(uint8_t opcode) {
    switch (opcode) {
      case 0x80: in_.take(1); break;  // The protocol's version.
      case 0x95: in_.take(8); break;  // A frame's length.
      case 'N': push({}); break;
      case 0x88:
      case 0x89: push_integer(opcode == 0x88 ? 1 : 0); break;
      case 'K': push_integer(static_cast<int64_t>(in_.number(1))); break;
      case 'M': push_integer(static_cast<int64_t>(in_.number(2))); break;
      case 'J': push_integer(static_cast<int32_t>(in_.number(4))); break;
      case 0x8a: push_long(in_.take(in_.number(1))); break;
      case 'G':
        push({.kind = Kind::real, .real = std::bit_cast<double>(read_unsigned(in_.take(8), std::endian::big))});
        break;
      case 0x8c:
      case 'U':
      case 'C': push_text(1); break;
      case 'X':
      case 'T':
      case 'B': push_text(4); break;
      default: return false;
    }
    return true;
  }

  /// A number beyond 64 bits is of no use here, and becomes None.
  void push_long(std::span<const std::byte> bytes) {
    if (bytes.size() > 8) return push({});
    const size_t unused = bytes.empty() ? 0 : 64 - 8 * bytes.size();
    push_integer(static_cast<int64_t>(read_unsigned(bytes, std::endian::little) << unused) >> unused);
  }

  void extend(const Items& items, Kind kind) {
    PickleValue& target = top();
    check_format(kind != Kind::dict || items.size() % 2 == 0, "its pickle is damaged");
    // The contents of another class's object do not matter, since that object is refused.
    if (target.kind == kind) target.items.insert(target.items.end(), items.begin(), items.end());
  }

  void call() {
    const Items parts = pop_last(2);
    const PickleValue &function = *parts[0], &arguments = *parts[1];
    copied_ += arguments.items.size();
    check_format(function.kind == Kind::global && copied_ <= kMostOpcodes, "its pickle is damaged");
    if (function.text != "collections.OrderedDict")
      return push({.kind = Kind::call, .text = function.text, .items = arguments.items});
    // Python 2 passes the entries as a list of pairs.
    push({Kind::dict});
    for (const PickleValue* pair : arguments.items.empty() ? Items() : arguments.items[0]->items) {
      check_format(pair->items.size() == 2 && ++copied_ <= kMostOpcodes, "its pickle is damaged");
      extend(pair->items, Kind::dict);
    }
  }

  bool build(uint8_t opcode) {
    switch (opcode) {
      case '(': marks_.push_back(stack_.size()); break;
      case ')':
      case ']':
      case 0x8f: push({Kind::list}); break;
      case '}': push({Kind::dict}); break;
      case 0x85:
      case 0x86:
      case 0x87: push({.kind = Kind::list, .items = pop_last(opcode - 0x84)}); break;
      case 't':
      case 0x91: push({.kind = Kind::list, .items = pop_to_mark()}); break;
      case 'a': extend(pop_last(1), Kind::list); break;
      case 'e':
      case 0x90: extend(pop_to_mark(), Kind::list); break;
      case 's': extend(pop_last(2), Kind::dict); break;
      case 'u': extend(pop_to_mark(), Kind::dict); break;
      case 'c': {
        const std::string_view module = line();
        push_global(module, line());
        break;
      }
      case 0x93: {
        const Items names = pop_last(2);
        push_global(names[0]->text, names[1]->text);
        break;
      }
      case 'R':
      case 0x81: call(); break;
      // An object's attributes, such as a state dict's versions.
      case 'b': pop(); break;
      case 'Q': push({.kind = Kind::reference, .items = pop_last(1)}); break;
      default: return false;
    }
    return true;
  }

  bool use_memo(uint8_t opcode) {
    if (opcode == 0x94 || opcode == 'q' || opcode == 'r') {
      const uint64_t key = opcode == 0x94 ? memo_.size() : in_.number(opcode == 'q' ? 1 : 4);
      memo_[key] = &top();
      return true;
    }
    if (opcode != 'h' && opcode != 'j') return false;
    const auto found = memo_.find(in_.number(opcode == 'h' ? 1 : 4));
    check_format(found != memo_.end(), "its pickle is damaged");
    stack_.push_back(found->second);
    return true;
  }

  Cursor& in_;
  std::deque<PickleValue>& arena_;
  std::vector<PickleValue*> stack_;
  std::vector<size_t> marks_;
  std::map<uint64_t, PickleValue*> memo_;
  size_t copied_ = 0;
};

}  // namespace

const PickleValue& read_pickle(Cursor& cursor, std::deque<PickleValue>& arena) { return Machine(cursor, arena).run(); }

}  // namespace everygrad::io
