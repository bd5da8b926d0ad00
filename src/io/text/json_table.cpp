// Makes a table of JSON objects. Each field is a column, and the fields of a nested object are named "outer.inner".
#include "io/json.h"
#include "io/text/json_records.h"
#include "io/text/table_cells.h"

namespace everygrad::io {
namespace {

void add_fields(Table::Cells& table, const JsonRecord& object, const std::string& prefix,
                std::vector<std::string>& row) {
  for (const auto& [key, value] : object.get_ref<const JsonRecord::object_t&>()) {
    const std::string name = prefix + key;
    if (value.is_object()) {
      add_fields(table, value, name + ".", row);
      continue;
    }
    if (!table.by_name.contains(name)) table.add_column(name, table.names.size());
    const size_t column = table.by_name.at(name);
    row.resize(std::max(row.size(), column + 1));
    if (!value.is_null()) row[column] = value.is_string() ? value.get<std::string>() : value.dump();
  }
}

}  // namespace

void read_json_table(std::string_view text, Table::Cells& table) {
  for_each_record(text, [&](const JsonRecord& record, uint32_t number) {
    std::vector<std::string> row;
    add_fields(table, record, "", row);
    check_extent(table.names.size(), table.size(), text.size());
    table.records.add(number, row);
  });
  check_format(table.size() > 0, "it has no rows");
}

}  // namespace everygrad::io
