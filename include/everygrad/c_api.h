// The C ABI, under every language binding. It has a handful of entry points, because functions are found by name and
// take tagged values: overloads, defaults and named arguments are resolved here, once. No exception crosses it.
//
// Names follow the C++ headers: "matmul", "F.conv2d", the constructor "nn.Linear", and the method "nn.Layer.forward"
// of a base class, whose first argument is the object. An options struct is flattened into its fields. One thread at a
// time may call it. docs/c-api.md is the manual.
#pragma once

// NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this header is C.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/// EG_OK, or the kind of error. error.h describes the kinds.
typedef enum eg_status {
  EG_OK,
  EG_INVALID_ARGUMENT,
  EG_OUT_OF_RANGE,
  EG_OUT_OF_MEMORY,
  EG_DEVICE_ERROR,
  EG_FORMAT_ERROR,
  EG_IO_ERROR
} eg_status;

/// What a value holds, and in which member.
typedef enum eg_tag {
  EG_ABSENT,    ///< An argument that is left to its default.
  EG_NONE,      ///< Python's `None`.
  EG_BOOL,      ///< `integer`, 0 or 1.
  EG_INT,       ///< `integer`.
  EG_REAL,      ///< `real`.
  EG_STRING,    ///< `size` bytes of UTF-8 at `text`. A dtype is its name.
  EG_BYTES,     ///< `size` bytes at `bytes`.
  EG_LIST,      ///< `size` values at `items`.
  EG_MAP,       ///< `size` values at `items`: a string, then its value, and so on.
  EG_TUPLE,     ///< A named tuple, laid out as a map.
  EG_TENSOR,    ///< `object`.
  EG_DEVICE,    ///< `object`.
  EG_INSTANCE,  ///< `object`: a module, an optimizer, a loader, or any other object of a class.
  EG_FUTURE,    ///< `object`, for `eg_then` or `eg_wait`.
  EG_CALLBACK   ///< `object`, from `eg_make_callback`.
} eg_tag;

/// A handle. Whoever receives one, in a result or as a callback's argument, releases it. Calls only borrow theirs.
typedef struct eg_object eg_object;

/// An argument or a result: 16 bytes on every platform.
typedef struct eg_value {
  uint32_t tag;
  uint32_t size;
  union {
    int64_t integer;
    double real;
    const char* text;
    const void* bytes;
    const struct eg_value* items;
    eg_object* object;
  } as;
} eg_value;

/// The library's version, such as "1.2.3".
const char* eg_version(void);

/// The id of the function of that name, or -1. Ids differ between versions.
int32_t eg_find(const char* name);
/// The name of a function, or null where there is none. Ids count from 0.
const char* eg_function_name(int32_t function);
/// Spells the names of arguments and fields in camelCase from now on. `eg_find` keeps to snake_case.
void eg_use_camel_case(void);

/// Calls a function. A last argument that is a map, and does not suit the parameter in its place, holds named
/// arguments. After an error, `result` is the message. What `result` points to lasts until the next `eg_call`.
eg_status eg_call(int32_t function, const eg_value* arguments, size_t count, eg_value* result);
/// Releases a handle. Null is allowed.
void eg_release(eg_object* object);

/// A function of the host. To fail, it returns an error with a message as `result`. Where C++ takes a future, it may
/// give an instance from "host.pending", and answer later with "host.resolve" or "host.reject".
typedef eg_status (*eg_callback)(void* context, const eg_value* arguments, size_t count, eg_value* result);
/// Makes a value of a host's function, or gives null without memory. `release`, if any, is called after its last use.
eg_object* eg_make_callback(eg_callback callback, void (*release)(void* context), void* context);

/// Receives the value of a future, or its error's message. What `value` points to lasts until the next `eg_call`.
typedef void (*eg_completion)(void* context, eg_status status, const eg_value* value);
/// Releases a future, and calls `completion` once it is ready, which may be at once.
void eg_then(eg_object* future, eg_completion completion, void* context);
/// Releases a future, and blocks until it is ready. `result` is as for `eg_call`. A browser cannot block.
eg_status eg_wait(eg_object* future, eg_value* result);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size)
