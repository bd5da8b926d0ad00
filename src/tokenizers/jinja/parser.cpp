// A recursive-descent parser, with the precedence of Jinja's operators.
#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "tokenizers/jinja/syntax.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Node::Kind;
using Symbols = std::initializer_list<std::string_view>;

/// The parser, the interpreter and a tree's destructor all recurse. These limits keep them within the stack.
constexpr int kMaxNesting = 64, kMaxHeight = 200;

class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(tokenize(source)) {}

  Node parse_template() { return block({}); }

 private:
  // Tokens.

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  bool is_next(Symbols symbols, size_t ahead = 0) const { return std::ranges::count(symbols, peek(ahead).symbol) > 0; }
  bool is_name_next() const {
    return std::isalpha(static_cast<unsigned char>(peek().symbol[0])) != 0 || peek().symbol[0] == '_';
  }

  bool accept(std::string_view symbol) {
    if (peek().symbol != symbol) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void refuse_token(std::string_view expected) const {
    refuse("line ", peek().line, ": expected ", expected, peek().symbol.empty() ? "" : ", not ", peek().symbol);
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) refuse_token(symbol);
  }

  std::string name() {
    if (!is_name_next()) refuse_token("a name");
    return tokens_[next_++].symbol;
  }

  // Nodes.

  Node with_child(Node node, Node child) const {
    node.height = std::max(node.height, child.height + 1);
    if (node.height > kMaxHeight) refuse("line ", peek().line, ": it is nested more than ", kMaxHeight, " deep");
    node.children.push_back(std::move(child));
    return node;
  }

  template <class... Children>
  Node make(Kind kind, std::string_view name, Children... children) const {
    Node node{.kind = kind, .name = std::string(name), .line = peek().line};
    ((node = with_child(std::move(node), std::move(children))), ...);
    return node;
  }

  static Node literal(Value value) { return {.kind = Kind::literal, .value = std::move(value)}; }

  template <class Parse>
  Node nested(const Parse& parse) {
    if (++nesting_ > kMaxNesting) refuse("line ", peek().line, ": it is nested more than ", kMaxNesting, " deep");
    Node node = parse();
    --nesting_;
    return node;
  }

  // Statements.

  /// Parses statements up to a tag that begins with one of `ends`, and stops before that word.
  Node block(Symbols ends) {
    Node node = make(Kind::block, "");
    while (!(is_next({"{%"}) && is_next(ends, 1))) {
      if (peek().kind == Token::Kind::end) {
        if (ends.size() > 0) refuse_token(*ends.begin());
        return node;
      }
      node = with_child(std::move(node), nested([&] { return statement(); }));
    }
    ++next_;
    return node;
  }

  /// Parses the end of a tag, the block after it, and the word `end` of the tag that closes the block.
  Node body(std::string_view end) {
    expect("%}");
    Node node = block({end});
    expect(end);
    return node;
  }

  Node statement() {
    if (peek().kind == Token::Kind::text) return make(Kind::print, "", literal(tokens_[next_++].value));
    const bool is_print = accept("{{");
    if (!is_print) expect("{%");
    const int line = peek().line;
    Node node = is_print ? make(Kind::print, "", tuple()) : tag(name());
    expect(is_print ? "}}" : "%}");
    node.line = line;
    return node;
  }

  Node tag(const std::string& word) {
    if (word == "if") return branch();
    if (word == "for") return loop();
    if (word == "set") return assignment();
    if (word == "macro") return macro();
    if (word == "break" || word == "continue") return make(Kind::jump, word);
    if (word == "generation") return make(Kind::generation, "", body("endgeneration"));
    refuse("line ", peek().line, ": the tag \"", word, "\" is misplaced, or is not supported");
  }

  Node branch() {
    Node node = make(Kind::branch, "");
    do {
      node = with_child(std::move(node), tuple());
      expect("%}");
      node = with_child(std::move(node), block({"endif", "elif", "else"}));
    } while (accept("elif"));
    if (accept("else")) return with_child(std::move(node), body("endif"));
    expect("endif");
    return node;
  }

  /// Parses a name, a namespace's field, or several names.
  Node target() {
    const bool has_parentheses = accept("(");
    Node node = make(Kind::variable, name());
    if (accept(".")) return make(Kind::item, "", std::move(node), literal(name()));
    if (is_next({","})) node = make(Kind::list, "", std::move(node));
    while (accept(",")) node = with_child(std::move(node), make(Kind::variable, name()));
    if (has_parentheses) expect(")");
    return node;
  }

  Node loop() {
    Node node = make(Kind::loop, "", target());
    expect("in");
    node = with_child(std::move(node), operation(0));
    node = with_child(std::move(node), accept("if") ? expression() : literal(true));
    expect("%}");
    node = with_child(std::move(node), block({"endfor", "else"}));
    if (accept("else")) return with_child(std::move(node), body("endfor"));
    expect("endfor");
    return with_child(std::move(node), make(Kind::block, ""));
  }

  Node assignment() {
    Node node = make(Kind::set, "", target());
    return with_child(std::move(node), accept("=") ? tuple() : make(Kind::capture, "", body("endset")));
  }

  Node macro() {
    Node node = make(Kind::macro, name());
    expect("(");
    node = items(std::move(node), ")", [&] {
      const std::string parameter = name();
      return make(Kind::keyword, parameter, accept("=") ? expression() : literal({}));
    });
    node = with_child(std::move(node), body("endmacro"));
    std::rotate(node.children.begin(), node.children.end() - 1, node.children.end());
    return node;
  }

  // Expressions, from the loosest to the tightest.

  /// Adds items, which commas separate, to `node`. It also takes the `closing` bracket.
  template <class Parse>
  Node items(Node node, std::string_view closing, const Parse& parse_item) {
    while (!accept(closing)) {
      node = with_child(std::move(node), parse_item());
      if (!is_next({closing})) expect(",");
    }
    return node;
  }

  Node tuple() {
    Node node = expression();
    if (is_next({","})) node = make(Kind::list, "", std::move(node));
    while (accept(",") && !is_next({")", "}}", "%}"})) node = with_child(std::move(node), expression());
    return node;
  }

  Node expression() {
    return nested([&] {
      Node node = operation(0);
      if (!accept("if")) return node;
      Node condition = operation(0);
      return make(Kind::choice, "", std::move(condition), std::move(node), accept("else") ? expression() : literal({}));
    });
  }

  /// Returns the precedence of the binary operator that comes next, or -1.
  int next_precedence() const {
    const Symbols levels[] = {
        {"or"}, {"and"}, {}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"~"}, {"*", "/", "//", "%"},
        {"**"}};
    const size_t ahead = is_next({"not"}) && is_next({"in"}, 1) ? 1 : 0;
    const auto* level = std::ranges::find_if(levels, [&](Symbols symbols) { return is_next(symbols, ahead); });
    return level != std::end(levels) ? static_cast<int>(level - levels) : -1;
  }

  /// Parses the operators whose precedence is at least `least`.
  Node operation(int least) {
    constexpr int kNot = 2, kComparison = 3;
    Node left = least <= kNot && accept("not") ? make(Kind::operation, "not", nested([&] { return operation(kNot); }))
                                               : filters(signed_value());
    for (int precedence = next_precedence(); precedence >= least;) {
      const bool is_negated = accept("not");
      const std::string& symbol = tokens_[next_++].symbol;
      left = make(Kind::operation, symbol, std::move(left), operation(precedence + 1));
      if (is_negated) left = make(Kind::operation, "not", std::move(left));
      if (std::exchange(precedence, next_precedence()) == kComparison && precedence == kComparison) {
        refuse("line ", peek().line, ": a chain of comparisons is not supported");
      }
    }
    return left;
  }

  Node signed_value() {
    if (!is_next({"-", "+"})) return postfix(primary());
    const std::string& sign = tokens_[next_++].symbol;
    return make(Kind::operation, sign, literal(int64_t{0}), nested([&] { return signed_value(); }));
  }

  /// Adds any arguments in parentheses to `node`.
  Node arguments(Node node) {
    if (!accept("(")) return node;
    return items(std::move(node), ")", [&] {
      if (!is_next({"="}, 1)) return expression();
      const std::string keyword = name();
      expect("=");
      return make(Kind::keyword, keyword, expression());
    });
  }

  Node filters(Node node) {
    while (is_next({"|", "is"})) {
      if (accept("|")) {
        node = arguments(make(Kind::filter, name(), std::move(node)));
        continue;
      }
      expect("is");
      const bool is_negated = accept("not");
      node = make(Kind::test, name(), std::move(node));
      const bool has_bare_argument = peek().kind == Token::Kind::literal || is_next({"[", "{"}) ||
                                     (is_name_next() && !is_next({"if", "else", "or", "and", "is", "in", "not"}));
      node = has_bare_argument ? with_child(std::move(node), postfix(primary())) : arguments(std::move(node));
      if (is_negated) node = make(Kind::operation, "not", std::move(node));
    }
    return node;
  }

  Node postfix(Node node) {
    while (is_next({".", "["})) {
      if (accept("[")) {
        node = subscript(std::move(node));
        continue;
      }
      expect(".");
      const Value key = peek().kind == Token::Kind::literal ? tokens_[next_++].value : name();
      node = is_next({"("}) ? arguments(make(Kind::method, key.text(), std::move(node)))
                            : make(Kind::item, "", std::move(node), literal(key));
    }
    return node;
  }

  Node subscript(Node container) {
    const auto bound = [&] { return is_next({":", "]"}) ? literal(nullptr) : expression(); };
    Node node = make(Kind::item, "", std::move(container), bound());
    if (accept(":")) {
      node.kind = Kind::slice;
      node = with_child(std::move(node), bound());
      node = with_child(std::move(node), accept(":") ? bound() : literal(nullptr));
    }
    expect("]");
    return node;
  }

  Node primary() {
    if (peek().kind == Token::Kind::literal) {
      Node node = literal(tokens_[next_++].value);
      // Adjacent strings are joined.
      while (peek().kind == Token::Kind::literal && peek().value.is(Value::Kind::text)) {
        node = make(Kind::operation, "+", std::move(node), literal(tokens_[next_++].value));
      }
      return node;
    }
    if (accept("[")) return items(make(Kind::list, ""), "]", [&] { return expression(); });
    if (accept("{")) return dictionary();
    if (accept("(")) {
      Node node = is_next({")"}) ? make(Kind::list, "") : tuple();
      expect(")");
      return node;
    }
    if (!is_name_next()) refuse_token("a value");
    const std::string word = name();
    if (word == "true" || word == "True") return literal(true);
    if (word == "false" || word == "False") return literal(false);
    if (word == "none" || word == "None") return literal(nullptr);
    return is_next({"("}) ? arguments(make(Kind::call, word)) : make(Kind::variable, word);
  }

  Node dictionary() {
    Node node = make(Kind::dict, "");
    while (!accept("}")) {
      node = with_child(std::move(node), expression());
      expect(":");
      node = with_child(std::move(node), expression());
      if (!is_next({"}"})) expect(",");
    }
    return node;
  }

  std::vector<Token> tokens_;
  size_t next_ = 0;
  int nesting_ = 0;
};

}  // namespace

Node parse(std::string_view source) { return Parser(source).parse_template(); }

}  // namespace everygrad::io::jinja
