#include "sandbox/supervisor/channel.hpp"

#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>

#include "base/wire.hpp"

namespace judge::supervisor {

Packet receive_packet(const Privilege& privilege) {
  static char bytes[sandbox::protocol::largest_packet];
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int) * sandbox::protocol::most_descriptors)];
  iovec data{bytes, sizeof bytes};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = control;
  message.msg_controllen = sizeof control;
  const long size = privilege.call(SYS_recvmsg, channel_fd, &message, MSG_CMSG_CLOEXEC);
  if (size <= 0) return {};

  Packet packet{.bytes = {bytes, static_cast<size_t>(size)}};
  if (cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    for (size_t at = 0; at < header->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
      int descriptor = -1;
      std::memcpy(&descriptor, CMSG_DATA(header) + at, sizeof descriptor);
      packet.descriptors.emplace_back(descriptor);
    }
  }
  if ((message.msg_flags & MSG_CTRUNC) != 0) {
    errno = EMFILE;
    fail("receive a run's files");
  }
  return packet;
}

void send_reply(const sandbox::protocol::Reply& reply) {
  const std::string bytes = wire::encode(reply);
  // If judge has gone, the next receive finds out.
  ::send(channel_fd, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

}  // namespace judge::supervisor
