#include "platform/network.h"

// clang-format off
#include "platform/windows/api.h"
#include <ws2tcpip.h>
#include <iphlpapi.h>
// clang-format on

#include <vector>

namespace everygrad::platform {

std::string host_name() {
  return to_utf8(filled_by([](wchar_t* text, DWORD size) {
    return GetComputerNameExW(ComputerNameDnsHostname, text, &size) != 0 ? size : 0;
  }));
}

std::string local_network_address() {
  char text[INET_ADDRSTRLEN] = "127.0.0.1";
  ULONG size = 0;
  GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, nullptr, &size);
  std::vector<IP_ADAPTER_ADDRESSES> adapters(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
  if (GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, adapters.data(), &size) != 0) return text;
  for (const IP_ADAPTER_ADDRESSES* adapter = adapters.data(); adapter != nullptr; adapter = adapter->Next) {
    const bool is_usable = adapter->OperStatus == IfOperStatusUp && adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK;
    if (!is_usable || adapter->FirstUnicastAddress == nullptr) continue;
    const auto* address = reinterpret_cast<const sockaddr_in*>(adapter->FirstUnicastAddress->Address.lpSockaddr);
    inet_ntop(AF_INET, &address->sin_addr, text, sizeof text);
    // The adapters of virtual machines, which other machines cannot reach, have no gateway.
    if (adapter->FirstGatewayAddress != nullptr) break;
  }
  return text;
}

bool is_ipv4_loopback(const std::string& text) {
  in_addr address{};
  return inet_pton(AF_INET, text.c_str(), &address) == 1 && address.S_un.S_un_b.s_b1 == 127;
}

std::string system_certificates() { return ""; }

}  // namespace everygrad::platform
