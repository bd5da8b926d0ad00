// Generated from ops.h.
