// A template's tokens, and its syntax tree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tokenizers/jinja/value.h"

namespace everygrad::io::jinja {

struct Token {
  /// A `symbol` is a name or an operator. The ends of tags are the symbols "{{", "{%", "}}" and "%}".
  enum class Kind : uint8_t { text, literal, symbol, end };
  Kind kind;
  std::string symbol = {};
  /// The value of a text or a literal.
  Value value = {};
  int line = 0;
};

/// Splits a template into tokens, and removes its comments and the white space that its tags trim.
std::vector<Token> tokenize(std::string_view source);

struct Node {
  /// Each comment lists the node's children.
  enum class Kind : uint8_t {
    // Expressions.
    literal,
    variable,
    list,       ///< The items.
    dict,       ///< Each key, and then its value.
    item,       ///< The container and the key, for both `a[key]` and `a.key`.
    slice,      ///< The container, the start, the stop and the step.
    keyword,    ///< The value of the argument `name`.
    call,       ///< The arguments of the function or macro `name`.
    method,     ///< The object, and then the arguments of its method `name`.
    filter,     ///< The value, and then the arguments of the filter `name`.
    test,       ///< The value, and then the arguments of the test `name`.
    operation,  ///< The one or two operands of the operator `name`.
    choice,     ///< The condition, and the results if it is true and if it is false.
    capture,    ///< A block, whose output is the value.
    // Statements.
    block,       ///< The statements.
    print,       ///< The value.
    branch,      ///< Each condition and its block, and perhaps a last block for `else`.
    loop,        ///< The target, the items, a condition on each item, the body, and the block for `else`.
    set,         ///< The target and the value.
    macro,       ///< The body, and then a keyword for each parameter, with its default.
    jump,        ///< None. The name is "break" or "continue".
    generation,  ///< The block that the assistant wrote.
  };

  Kind kind;
  std::string name = {};
  std::vector<Node> children = {};
  Value value = {};
  int line = 0;
  /// The height of the tree below it.
  int height = 0;
};

/// Returns the template as a block.
Node parse(std::string_view source);

}  // namespace everygrad::io::jinja
