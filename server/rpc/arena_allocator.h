#pragma once

#include <array>
#include <cstddef>

#include "google/protobuf/arena.h"
#include "grpcpp/support/message_allocator.h"

namespace wayfarer::server {

// Gives each call's request and reply one arena, so that a small call allocates once.
template <typename Request, typename Response>
class ArenaAllocator final : public grpc::MessageAllocator<Request, Response> {
 public:
  grpc::MessageHolder<Request, Response>* AllocateMessages() override { return new Holder; }

 private:
  class Holder final : public grpc::MessageHolder<Request, Response> {
   public:
    Holder() : arena_(first_block_.data(), first_block_.size()) {
      this->set_request(Request::default_instance().New(&arena_));
      this->set_response(Response::default_instance().New(&arena_));
    }
    void Release() override { delete this; }

   private:
    alignas(std::max_align_t) std::array<char, 4096> first_block_;
    google::protobuf::Arena arena_;
  };
};

// Pass this to a service's SetMessageAllocatorFor_ functions.
struct OnArena {
  template <typename Request, typename Response>
  operator grpc::MessageAllocator<Request, Response>*()
      const {  // NOLINT(google-explicit-constructor)
    static ArenaAllocator<Request, Response> allocator;
    return &allocator;
  }
};

}  // namespace wayfarer::server
