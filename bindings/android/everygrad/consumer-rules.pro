# jni.cpp finds these by name.
-keep class everygrad.Native { native <methods>; }
-keep class everygrad.Value { *; }
-keep class everygrad.Callback { *; }
