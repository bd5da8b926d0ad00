// What the operating system knows about this machine's place on a network.
#pragma once

#include <string>

namespace everygrad::platform {

std::string host_name();

/// An IPv4 address at which other machines on the local network may reach this one, or "127.0.0.1" if it has none.
std::string local_network_address();

/// True if `text` is an IPv4 address in 127.0.0.0/8, written as four decimal numbers.
bool is_ipv4_loopback(const std::string& text);

/// The path of the file of root certificates that the system trusts, or "" if there is none. OpenSSL's own default is
/// a path on the machine that built it, so a packaged command cannot rely on that default. Windows has a store in
/// place of a file.
std::string system_certificates();

}  // namespace everygrad::platform
