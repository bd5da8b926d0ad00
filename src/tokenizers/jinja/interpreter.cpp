// Walks a template's syntax tree.
#include <span>

#include "tokenizers/jinja/builtins.h"
#include "tokenizers/jinja/syntax.h"
#include "tokenizers/jinja/template.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Node::Kind;

/// How deep expressions and statements may nest as they run, which a macro that calls itself adds to.
constexpr int kMaxDepth = 400;

class Interpreter {
 public:
  explicit Interpreter(Dict variables) { scopes_.push_back(std::move(variables)); }

  Rendering render(const Node& root) {
    try {
      execute(root);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::format) throw;
      throw Error(error.kind(), concat("line ", line_, ": ", error.what()));
    }
    return std::move(result_);
  }

 private:
  enum class Flow : uint8_t { onward, next_item, leave_loop };

  void descend() {
    budget_.spend_step();
    if (++depth_ > kMaxDepth) refuse("it recurses more than ", kMaxDepth, " deep");
  }

  // Variables.

  Value look_up(std::string_view name) {
    for (size_t i = scopes_.size(); i-- > 0;) {
      // A macro sees its own scopes, and the template's outermost one.
      if (i > 0 && i < first_visible_scope_) continue;
      budget_.spend_bytes(scopes_[i].size());
      if (const Value* value = find(scopes_[i], name)) return *value;
    }
    return {};
  }

  void bind(const Node& target, const Value& value) {
    if (target.kind == Kind::variable) return assign(scopes_.back(), target.name, value);
    if (target.kind == Kind::item) {
      if (value.is(Value::Kind::name_space)) refuse("it puts a namespace into another value");
      return assign(evaluate(target.children[0]).fields(), target.children[1].value.text(), value);
    }
    const List items = items_of(value, budget_);
    if (items.size() != target.children.size())
      refuse("it unpacks ", items.size(), " values into ", target.children.size());
    for (size_t i = 0; i < items.size(); ++i) bind(target.children[i], items[i]);
  }

  // Statements.

  Flow execute(const Node& node) {
    descend();
    line_ = node.line;
    const Flow flow = execute_kind(node, node.children);
    --depth_;
    return flow;
  }

  Flow execute_kind(const Node& node, std::span<const Node> children) {
    switch (node.kind) {
      case Kind::block:
        for (const Node& statement : children) {
          if (const Flow flow = execute(statement); flow != Flow::onward) return flow;
        }
        break;
      case Kind::branch:
        while (children.size() > 1 && !evaluate(children[0]).is_true()) children = children.subspan(2);
        return children.empty() ? Flow::onward : execute(children[children.size() > 1 ? 1 : 0]);
      case Kind::print: write(to_text(evaluate(children[0]))); break;
      case Kind::loop: return loop(children);
      case Kind::set: bind(children[0], evaluate(children[1])); break;
      case Kind::macro: assign(scopes_.back(), node.name, Value(&node)); break;
      case Kind::jump: return node.name == "break" ? Flow::leave_loop : Flow::next_item;
      default: return generation(children[0]);
    }
    return Flow::onward;
  }

  void write(const std::string& text) {
    budget_.spend_bytes(text.size());
    check_size(static_cast<double>(output_->size() + text.size()));
    *output_ += text;
  }

  Flow generation(const Node& block) {
    if (output_ != &result_.text) refuse("a generation block inside a macro or a set block is not supported");
    const size_t start = output_->size();
    const Flow flow = execute(block);
    result_.generated.emplace_back(start, output_->size());
    return flow;
  }

  Flow loop(std::span<const Node> parts) {
    const Node &target = parts[0], &condition = parts[2], &body = parts[3], &if_empty = parts[4];
    List items = items_of(evaluate(parts[1]), budget_);
    scopes_.emplace_back();
    std::erase_if(items, [&](const Value& item) {
      bind(target, item);
      return !evaluate(condition).is_true();
    });
    const int64_t count = std::ssize(items);
    for (int64_t i = 0; i < count; ++i) {
      Dict state{{"index", i + 1},  {"index0", i},     {"revindex", count - i}, {"revindex0", count - i - 1},
                 {"length", count}, {"first", i == 0}, {"last", i + 1 == count}};
      if (i > 0) state.emplace_back("previtem", items[i - 1]);
      if (i + 1 < count) state.emplace_back("nextitem", items[i + 1]);
      budget_.spend_bytes(state.size() * sizeof(Dict::value_type));
      // What one pass assigns is gone in the next.
      scopes_.back() = {{"loop", std::move(state)}};
      bind(target, items[i]);
      if (execute(body) == Flow::leave_loop) break;
    }
    scopes_.pop_back();
    return items.empty() ? execute(if_empty) : Flow::onward;
  }

  // Expressions.

  Value evaluate(const Node& node) {
    if (node.kind == Kind::literal) return node.value;
    descend();
    Value value = evaluate_kind(node, node.children);
    // The kinds from `slice` on may have made a new text or list.
    if (node.kind >= Kind::slice && value.is(Value::Kind::text)) budget_.spend_bytes(value.size_in_bytes());
    if (node.kind >= Kind::slice && value.is(Value::Kind::list))
      budget_.spend_bytes(sizeof(Value) * value.list().size());
    --depth_;
    return value;
  }

  Value evaluate_kind(const Node& node, std::span<const Node> children) {
    switch (node.kind) {
      case Kind::variable: {
        // A template may ask whether a function is defined.
        Value value = look_up(node.name);
        return value.is(Value::Kind::undefined) && is_function(node.name) ? Value(concat("<function ", node.name, ">"))
                                                                          : value;
      }
      case Kind::choice: return evaluate(children[evaluate(children[0]).is_true() ? 1 : 2]);
      case Kind::capture: return capture(children[0]);
      case Kind::operation: return operate(node.name, children);
      default: return apply(node, evaluate_arguments(children));
    }
  }

  Value operate(const std::string& name, std::span<const Node> operands) {
    Value left = evaluate(operands[0]);
    if (name == "not") return !left.is_true();
    if (name != "and" && name != "or") return apply_operator(name, left, evaluate(operands[1]), budget_);
    return left.is_true() == (name == "or") ? std::move(left) : evaluate(operands[1]);
  }

  Arguments evaluate_arguments(std::span<const Node> nodes) {
    Arguments arguments;
    for (const Node& node : nodes) {
      budget_.spend_bytes(sizeof(Value) + arguments.named.size());
      if (node.kind == Kind::keyword) {
        assign(arguments.named, node.name, evaluate(node.children[0]));
      } else {
        arguments.positional.push_back(evaluate(node));
      }
    }
    return arguments;
  }

  /// Evaluates a node whose children have all been evaluated.
  Value apply(const Node& node, Arguments arguments) {
    List& values = arguments.positional;
    if (node.kind == Kind::list) return std::move(values);
    if (node.kind == Kind::item) return item_at(values[0], values[1], budget_);
    if (node.kind == Kind::slice) return slice_of(values[0], values[1], values[2], values[3], budget_);
    if (node.kind == Kind::dict) {
      Dict dict;
      for (size_t i = 0; i < values.size(); i += 2) {
        budget_.spend_bytes(dict.size() + values[i].size_in_bytes());
        assign(dict, to_text(values[i]), values[i + 1]);
      }
      return dict;
    }
    if (node.kind == Kind::call) {
      const Value own = look_up(node.name);
      return own.is(Value::Kind::undefined) ? call_function(node.name, arguments) : call_macro(own.macro(), arguments);
    }
    const Value subject = values[0];
    values.erase(values.begin());
    if (node.kind == Kind::method) return call_method(node.name, subject, arguments, budget_);
    if (node.kind == Kind::test) return apply_test(node.name, subject, arguments, budget_);
    return apply_filter(node.name, subject, arguments, budget_);
  }

  Value call_macro(const Node& macro, const Arguments& arguments) {
    const size_t visible_to_caller = std::exchange(first_visible_scope_, scopes_.size());
    scopes_.emplace_back();
    for (size_t i = 1; i < macro.children.size(); ++i) {
      const Node& parameter = macro.children[i];
      budget_.spend_bytes(sizeof(Value) + i);
      Value given = arguments.get(i - 1, parameter.name, evaluate(parameter.children[0]));
      assign(scopes_.back(), parameter.name, std::move(given));
    }
    Value text = capture(macro.children[0]);
    scopes_.pop_back();
    first_visible_scope_ = visible_to_caller;
    return text;
  }

  /// Returns what a block writes.
  Value capture(const Node& block) {
    std::string text;
    std::string* outer = std::exchange(output_, &text);
    execute(block);
    output_ = outer;
    return text;
  }

  Rendering result_;
  std::string* output_ = &result_.text;
  std::vector<Dict> scopes_;
  size_t first_visible_scope_ = 0;
  Budget budget_;
  int depth_ = 0;
  int line_ = 0;
};

}  // namespace

Rendering render(std::string_view source, Dict variables) {
  const Node root = parse(source);
  return Interpreter(std::move(variables)).render(root);
}

}  // namespace everygrad::io::jinja
