// The thread sanitizer asks each program for these settings.

/// Of Qt's own work the sanitizer sees only the calls to allocate and lock, and these leave out just those. What our
/// code does is still checked, also where Qt has called it.
extern "C" const char* __tsan_default_suppressions() {  // NOLINT: the sanitizer's name
    return "called_from_lib:libQt6Core.so.6\n"          // the pools' queues and wait conditions
           "called_from_lib:libQt6Gui.so.6\n"           // it converts large images on threads of its own
           "called_from_lib:libQt6Test.so.6\n";         // the watchdog
}

/// QProcess starts a program in a way that the sanitizer takes for a fork of this one.
extern "C" const char* __tsan_default_options() {  // NOLINT
    return "die_after_fork=0";
}
