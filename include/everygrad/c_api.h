// The C ABI that every language binding is built on. It needs only a few entry points, because functions are looked up
// by name and take tagged values. Overloads, defaults and named arguments are resolved here for all bindings. No
// exception crosses the ABI.
//
// Names follow the C++ headers: "matmul", "F.conv2d", the constructor "nn.Linear", and the base-class method
// "nn.Layer.forward", whose first argument is the object. An options struct is flattened into its fields. Call the ABI
// from one thread at a time. docs/c-api.md is the manual.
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

/// The type of an `eg_value`. Each comment names the member that holds the data.
typedef enum eg_tag {
  EG_ABSENT,    ///< An argument that is left to its default.
  EG_NONE,      ///< Python's `None`.
  EG_BOOL,      ///< `integer`, 0 or 1.
  EG_INT,       ///< `integer`.
  EG_REAL,      ///< `real`.
  EG_STRING,    ///< `size` bytes of UTF-8 at `text`. A dtype is passed by name.
  EG_BYTES,     ///< `size` bytes at `bytes`.
  EG_LIST,      ///< `size` values at `items`.
  EG_MAP,       ///< `size` values at `items`, alternating between a string key and its value.
  EG_TUPLE,     ///< A named tuple, laid out as a map.
  EG_TENSOR,    ///< `object`.
  EG_DEVICE,    ///< `object`.
  EG_INSTANCE,  ///< `object`: a module, an optimizer, a loader, or any other object of a class.
  EG_FUTURE,    ///< `object`, for `eg_then` or `eg_wait`.
  EG_CALLBACK   ///< `object`, from `eg_make_callback`.
} eg_tag;

/// A handle. Release every handle that you receive as a result or a callback argument. Calls only borrow handles.
typedef struct eg_object eg_object;

/// An argument or a result. It is 16 bytes on every platform.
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

/// Returns the library's version, such as "1.2.3".
const char* eg_version(void);

/// Returns the id of the named function, or -1 if there is none. Ids differ between versions.
int32_t eg_find(const char* name);
/// Returns the name of a function, or null for an unknown id. Ids start at 0.
const char* eg_function_name(int32_t function);
/// Switches argument and field names to camelCase. `eg_find` still takes snake_case.
void eg_use_camel_case(void);

/// Calls a function. If the last argument is a map that does not match the parameter in its position, it holds named
/// arguments. On error, `result` is the message. Data that `result` points to is valid until the next `eg_call`.
eg_status eg_call(int32_t function, const eg_value* arguments, size_t count, eg_value* result);
/// Releases a handle. Null is allowed.
void eg_release(eg_object* object);

/// A callback written in the host language. To fail, it returns an error status and sets `result` to the message. Where
/// C++ expects a future, it may return an instance from "host.pending", and complete it later with "host.resolve" or
/// "host.reject".
typedef eg_status (*eg_callback)(void* context, const eg_value* arguments, size_t count, eg_value* result);
/// Wraps a callback in a handle. Returns null if out of memory. `release`, if not null, is called after the last use.
eg_object* eg_make_callback(eg_callback callback, void (*release)(void* context), void* context);

/// Receives a future's value or error message. Data that `value` points to is valid until the next `eg_call`.
typedef void (*eg_completion)(void* context, eg_status status, const eg_value* value);
/// Releases a future, and calls `completion` when it is ready, which may be immediately.
void eg_then(eg_object* future, eg_completion completion, void* context);
/// Releases a future, and blocks until it is ready. Sets `result` as `eg_call` does. Browsers cannot block.
eg_status eg_wait(eg_object* future, eg_value* result);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size)
