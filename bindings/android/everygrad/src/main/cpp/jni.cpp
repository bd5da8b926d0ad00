// Converts between `eg_value` and its Kotlin mirror, the class Value in Values.kt. It is generic over all functions.
#include <everygrad/c_api.h>
#include <jni.h>

#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <vector>

namespace {

JavaVM* java_vm = nullptr;
jclass value_class = nullptr;
jmethodID make_value = nullptr, invoke_callback = nullptr;
jfieldID tag_field = nullptr, bits_field = nullptr, payload_field = nullptr;

/// Throws if a JNI call returned null. A Java exception is then pending, and is left for Java to handle.
template <class T>
T checked(T made) {
  if (made == nullptr) throw std::bad_alloc();
  return made;
}

/// Returns null on a thread that is not attached to the JVM, such as during process exit.
JNIEnv* current_env() {
  void* env = nullptr;
  return java_vm->GetEnv(&env, JNI_VERSION_1_6) == JNI_OK ? static_cast<JNIEnv*>(env) : nullptr;
}

bool has_items(uint32_t tag) { return tag == EG_LIST || tag == EG_MAP || tag == EG_TUPLE; }
bool has_bytes(uint32_t tag) { return tag == EG_STRING || tag == EG_BYTES; }

jlong bits_of(const eg_value& value) {
  return value.tag >= EG_TENSOR ? static_cast<jlong>(reinterpret_cast<uintptr_t>(value.as.object)) : value.as.integer;
}

eg_object* object_of(jlong bits) {
  return reinterpret_cast<eg_object*>(static_cast<uintptr_t>(bits));  // NOLINT(performance-no-int-to-ptr)
}

/// Converts a value to Java. An error is encoded with its negated status as the tag.
jobject to_java(JNIEnv* env, const eg_value& value, eg_status status = EG_OK) {
  if (value.size > INT32_MAX) throw std::bad_alloc();
  const auto size = static_cast<jsize>(value.size);
  jobject payload = nullptr;
  if (has_bytes(value.tag)) {
    jbyteArray bytes = checked(env->NewByteArray(size));
    if (size > 0) env->SetByteArrayRegion(bytes, 0, size, static_cast<const jbyte*>(value.as.bytes));
    payload = bytes;
  } else if (has_items(value.tag)) {
    jobjectArray items = checked(env->NewObjectArray(size, value_class, nullptr));
    for (jsize i = 0; i < size; ++i) {
      jobject item = to_java(env, value.as.items[i]);
      env->SetObjectArrayElement(items, i, item);
      env->DeleteLocalRef(item);
    }
    payload = items;
  }
  const jint tag = status == EG_OK ? static_cast<jint>(value.tag) : -static_cast<jint>(status);
  jobject made = checked(env->NewObject(value_class, make_value, tag, bits_of(value), payload));
  env->DeleteLocalRef(payload);
  return made;
}

/// Converts Java values to `eg_value`s, and owns the memory that they point to.
class Reader {
 public:
  eg_value read(JNIEnv* env, jobject from) {
    const jint tag = env->GetIntField(from, tag_field);
    const jlong bits = env->GetLongField(from, bits_field);
    jobject payload = env->GetObjectField(from, payload_field);
    eg_value value = {tag < 0 ? uint32_t{EG_STRING} : static_cast<uint32_t>(tag), 0, {.integer = bits}};
    if (has_bytes(value.tag)) {
      value.size = static_cast<uint32_t>(bits);
      value.as.bytes = copy(env, static_cast<jarray>(payload), value.size);
    } else if (has_items(value.tag)) {
      auto* const items = static_cast<jobjectArray>(payload);
      value.size = env->GetArrayLength(items);
      value.as.items = read_items(env, items, value.size);
    } else if (value.tag == EG_CALLBACK) {
      value.as.object = wrap(env, payload);
    } else if (value.tag >= EG_TENSOR) {
      value.as.object = object_of(bits);
    }
    env->DeleteLocalRef(payload);
    return value;
  }

 private:
  /// Copies a primitive array into memory that is aligned for any primitive type.
  const void* copy(JNIEnv* env, jarray array, size_t size) {
    std::vector<int64_t>& words = words_.emplace_back(size / sizeof(int64_t) + 1);
    if (size == 0) return words.data();
    void* source = checked(env->GetPrimitiveArrayCritical(array, nullptr));
    std::memcpy(words.data(), source, size);
    env->ReleasePrimitiveArrayCritical(array, source, JNI_ABORT);
    return words.data();
  }

  const eg_value* read_items(JNIEnv* env, jobjectArray items, size_t count) {
    std::vector<eg_value>& list = lists_.emplace_back(count);
    for (size_t i = 0; i < count; ++i) {
      jobject item = env->GetObjectArrayElement(items, static_cast<jsize>(i));
      list[i] = read(env, item);
      env->DeleteLocalRef(item);
    }
    return list.data();
  }

  eg_object* wrap(JNIEnv* env, jobject callback);

  std::deque<std::vector<int64_t>> words_;
  std::deque<std::vector<eg_value>> lists_;
  std::vector<std::unique_ptr<eg_object, void (*)(eg_object*)>> callbacks_;
};

struct Callback {
  jobject target;
  /// Owns the latest result, which C++ reads after the callback returns.
  Reader result;
};

eg_status invoke(void* context, const eg_value* arguments, size_t count, eg_value* result) {
  auto& callback = *static_cast<Callback*>(context);
  JNIEnv* env = current_env();
  if (env == nullptr || env->PushLocalFrame(16) != JNI_OK) return EG_OUT_OF_MEMORY;
  eg_status status = EG_OUT_OF_MEMORY;
  try {
    jobject list = to_java(env, {EG_LIST, static_cast<uint32_t>(count), {.items = arguments}});
    jobject answer = env->CallObjectMethod(callback.target, invoke_callback, list);
    if (env->ExceptionCheck() == JNI_TRUE) throw std::bad_alloc();
    callback.result = {};
    *result = callback.result.read(env, answer);
    status = env->GetIntField(answer, tag_field) < 0 ? EG_INVALID_ARGUMENT : EG_OK;
  } catch (const std::bad_alloc&) {
    // Kotlin catches every other exception. Clear this one, because C++ may continue and call back again.
    env->ExceptionClear();
  }
  env->PopLocalFrame(nullptr);
  return status;
}

void forget(void* context) {
  const std::unique_ptr<Callback> callback(static_cast<Callback*>(context));
  if (JNIEnv* env = current_env()) env->DeleteGlobalRef(callback->target);
}

eg_object* Reader::wrap(JNIEnv* env, jobject callback) {
  auto& made = callbacks_.emplace_back(nullptr, eg_release);
  made.reset(checked(eg_make_callback(invoke, forget, new Callback{checked(env->NewGlobalRef(callback))})));
  return made.get();
}

}  // namespace

extern "C" {

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  java_vm = vm;
  JNIEnv* env = current_env();
  jclass value = env->FindClass("everygrad/Value");
  jclass callback = value != nullptr ? env->FindClass("everygrad/Callback") : nullptr;
  if (callback == nullptr) return JNI_ERR;
  invoke_callback = env->GetMethodID(callback, "invoke", "(Leverygrad/Value;)Leverygrad/Value;");
  value_class = static_cast<jclass>(env->NewGlobalRef(value));
  make_value = env->GetMethodID(value, "<init>", "(IJLjava/lang/Object;)V");
  tag_field = env->GetFieldID(value, "tag", "I");
  bits_field = env->GetFieldID(value, "bits", "J");
  payload_field = env->GetFieldID(value, "payload", "Ljava/lang/Object;");
  eg_use_camel_case();
  return JNI_VERSION_1_6;
}

JNIEXPORT jint JNICALL Java_everygrad_Native_find(JNIEnv* env, jobject /*self*/, jstring name) {
  const char* text = env->GetStringUTFChars(name, nullptr);
  if (text == nullptr) return -1;
  const int32_t function = eg_find(text);
  env->ReleaseStringUTFChars(name, text);
  return function;
}

JNIEXPORT jobject JNICALL Java_everygrad_Native_call(JNIEnv* env, jobject /*self*/, jint function, jobject arguments) {
  try {
    Reader reader;
    const eg_value list = reader.read(env, arguments);
    eg_value result;
    eg_status status = eg_call(function, list.as.items, list.size, &result);
    if (status == EG_OK && result.tag == EG_FUTURE) status = eg_wait(result.as.object, &result);
    return to_java(env, result, status);
  } catch (const std::bad_alloc&) {
    if (env->ExceptionCheck() == JNI_FALSE) {
      env->ThrowNew(env->FindClass("java/lang/OutOfMemoryError"), "everygrad could not copy a value");
    }
    return nullptr;
  }
}

JNIEXPORT void JNICALL Java_everygrad_Native_release(JNIEnv* /*env*/, jobject /*self*/, jlong object) {
  eg_release(object_of(object));
}
}
