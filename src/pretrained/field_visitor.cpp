#include "pretrained/field_visitor.h"

#include <concepts>
#include <string>

#include "io/json.h"

namespace everygrad::pretrained {

template <class T>
void FieldVisitor::operator()(const char* name, T& value) const {
  if constexpr (std::same_as<T, IntList>) {
    std::vector<int64_t> list(value.begin(), value.end());
    (*this)(name, list);
    value = list;
  } else if (is_reading()) {
    value = source_->at(name).get<T>();
  } else {
    (*destination_)[name] = value;
  }
}

template void FieldVisitor::operator()(const char*, bool&) const;
template void FieldVisitor::operator()(const char*, int64_t&) const;
template void FieldVisitor::operator()(const char*, double&) const;
template void FieldVisitor::operator()(const char*, std::string&) const;
template void FieldVisitor::operator()(const char*, IntList&) const;
template void FieldVisitor::operator()(const char*, std::vector<int64_t>&) const;
template void FieldVisitor::operator()(const char*, std::vector<double>&) const;
template void FieldVisitor::operator()(const char*, std::vector<std::string>&) const;

bool FieldVisitor::contains(const char* name) const { return source_->contains(name); }

FieldVisitor FieldVisitor::object(const char* name) const {
  return is_reading() ? reader(source_->at(name)) : writer((*destination_)[name]);
}

std::vector<FieldVisitor> FieldVisitor::objects(const char* name, size_t count) const {
  std::vector<FieldVisitor> visitors;
  if (is_reading()) {
    for (const io::Json& element : source_->at(name)) visitors.push_back(reader(element));
  } else {
    io::Json& list = (*destination_)[name];
    list = io::Json::array_t(count);
    for (io::Json& element : list) visitors.push_back(writer(element));
  }
  return visitors;
}

}  // namespace everygrad::pretrained
