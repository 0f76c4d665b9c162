#pragma once

#include <string_view>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/system.hpp"

/// The supervisor's end of the socket to judge.
namespace judge::supervisor {

constexpr int channel_fd = STDIN_FILENO;

struct Packet {
  /// Valid until the next packet is received. Empty when judge has gone.
  std::string_view bytes;
  std::vector<Fd> descriptors;
};

Packet receive_packet(const Privilege& privilege);
void send_reply(const sandbox::protocol::Reply& reply);

}  // namespace judge::supervisor
