#include "distributed/native/sockets.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <cstdlib>

#include "base/clock.h"
#include "distributed/native/certificate.h"
#include "distributed/wire/link.h"
#include "platform/network.h"

namespace everygrad::distributed {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;
using ErrorCode = beast::error_code;

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

constexpr double kRequestSeconds = 10, kResponseSeconds = 60, kClosingSeconds = 5;

std::chrono::microseconds duration(double seconds) { return std::chrono::microseconds(std::llround(seconds * 1e6)); }

/// A connection with or without TLS. Both cases share one type, so that Beast's templates are instantiated only once.
class Stream {
 public:
  using executor_type = Tcp::socket::executor_type;
  using Done = std::function<void(ErrorCode, size_t)>;

  Stream(Tcp::socket socket, asio::ssl::context* context) : tcp(std::move(socket)) {
    if (context != nullptr) tls.emplace(tcp, *context);
  }

  executor_type get_executor() { return tcp.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    asio::mutable_buffer first;
    for (const asio::mutable_buffer buffer : beast::buffers_range_ref(buffers))
      first = first.size() > 0 ? first : buffer;
    read(first, type_erased(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const auto range = beast::buffers_range_ref(buffers);
    write({range.begin(), range.end()}, type_erased(std::forward<Handler>(handler)));
  }

  void close() {
    ErrorCode ignored;
    std::ignore = tcp.close(ignored);
  }

  Tcp::socket tcp;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls;

 private:
  template <class Handler>
  static Done type_erased(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, size_t size) { (*held)(error, size); };
  }

  void read(asio::mutable_buffer buffer, Done done) {
    tls ? tls->async_read_some(buffer, std::move(done)) : tcp.async_read_some(buffer, std::move(done));
  }

  void write(const std::vector<asio::const_buffer>& buffers, Done done) {
    tls ? tls->async_write_some(buffers, std::move(done)) : tcp.async_write_some(buffers, std::move(done));
  }
};

// Beast finds these two functions by argument-dependent lookup.

[[maybe_unused]] void beast_close_socket(Stream& stream) { stream.close(); }

template <class Handler>
void async_teardown(beast::role_type role, Stream& stream, Handler&& handler) {
  websocket::async_teardown(role, stream.tcp, std::forward<Handler>(handler));
}

/// One HTTP or WebSocket connection. Its pending operations keep it alive.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, asio::ssl::context* tls, int64_t& count)
      : socket_(std::move(socket), tls), timer_(socket_.get_executor()), count_(count) {
    ++count_;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { --count_; }

  void serve(const Listening& listening) {
    close_after(kRequestSeconds);
    handshake_if_tls(asio::ssl::stream_base::server, [this, &listening](ErrorCode error) {
      if (!error) read_request(listening);
    });
  }

  void dial(const Tcp::resolver::results_type& addresses, const Url& url, const std::string& target,
            const OnSocket& on_socket, const std::function<void(const std::string&, bool)>& on_failure) {
    const auto answer = std::make_shared<websocket::response_type>();
    const auto on_upgrade = [=, this](ErrorCode error) {
      if (!error) return open(on_socket);
      if (error != websocket::error::upgrade_declined) return on_failure(error.message(), false);
      // A busy server, or a proxy whose server is down, answers 408, 429 or 5xx. Any other status is final.
      const unsigned status = answer->result_int();
      on_failure(concat("the server answered with status ", status), status < 500 && status != 408 && status != 429);
    };
    const auto on_secured = [=, this](ErrorCode error) {
      const bool is_pinned = !url.fingerprint.empty();
      if (is_pinned && !error &&
          fingerprint_of(SSL_get0_peer_certificate(stream().tls->native_handle())) != url.fingerprint)
        return on_failure("its certificate does not have the link's fingerprint", true);
      const long status = stream().tls && !is_pinned ? SSL_get_verify_result(stream().tls->native_handle()) : X509_V_OK;
      if (status != X509_V_OK) {
        return on_failure(concat("its certificate is not trusted: ", X509_verify_cert_error_string(status)), true);
      }
      if (error) return on_failure(error.message(), false);
      socket_.async_handshake(*answer, url.authority(), target, keep_alive_for(on_upgrade));
    };
    if (stream().tls) verify_host_name(url.host);
    // The fingerprint takes the place of an authority. Nothing is sent until it has been compared.
    if (!url.fingerprint.empty()) stream().tls->set_verify_mode(asio::ssl::verify_none);
    close_after(kRequestSeconds);
    asio::async_connect(stream().tcp, addresses,
                        [=, this, self = shared_from_this()](ErrorCode error, const Tcp::endpoint& /*address*/) {
                          error ? on_failure(error.message(), false)
                                : handshake_if_tls(asio::ssl::stream_base::client, on_secured);
                        });
  }

 private:
  using Continuation = std::function<void(ErrorCode)>;

  Stream& stream() { return socket_.next_layer(); }

  Continuation keep_alive_for(Continuation then) {
    return [self = shared_from_this(), then = std::move(then)](ErrorCode error) { then(error); };
  }

  Stream::Done keep_alive_for_io(Continuation then) {
    return [then = keep_alive_for(std::move(then))](ErrorCode error, size_t /*size*/) { then(error); };
  }

  void close_after(double seconds) {
    timer_.expires_after(duration(seconds));
    timer_.async_wait([weak = weak_from_this()](ErrorCode error) {
      if (const std::shared_ptr<Connection> self = weak.lock(); self && !error) self->stream().close();
    });
  }

  void verify_host_name(const std::string& host) {
    SSL* session = stream().tls->native_handle();
    X509_VERIFY_PARAM* checks = SSL_get0_param(session);
    if (X509_VERIFY_PARAM_set1_ip_asc(checks, host.c_str()) == 1) return;
    X509_VERIFY_PARAM_set1_host(checks, host.c_str(), host.size());
    SSL_set_tlsext_host_name(session, host.c_str());
  }

  void handshake_if_tls(asio::ssl::stream_base::handshake_type role, const Continuation& then) {
    ErrorCode ignored;
    std::ignore = stream().tcp.set_option(Tcp::no_delay(true), ignored);
    stream().tls ? stream().tls->async_handshake(role, keep_alive_for(then)) : then({});
  }

  void read_request(const Listening& listening) {
    close_after(kRequestSeconds);
    // This parser accepts a header of at most 8 KiB, and no body.
    const auto parser = std::make_shared<http::request_parser<http::empty_body>>();
    http::async_read(stream(), buffer_, *parser, keep_alive_for_io([this, parser, &listening](ErrorCode error) {
                       if (!error) answer(parser->get(), listening);
                     }));
  }

  void answer(const http::request<http::empty_body>& request, const Listening& listening) {
    const auto field = [&](http::field name) { return std::string(request[name]); };
    const std::optional<Response> given = listening.answer(
        {std::string(request.method_string()), std::string(request.target()), field(http::field::host),
         field(http::field::origin), field(http::field::authorization), websocket::is_upgrade(request)});
    if (!given) {
      return socket_.async_accept(request, keep_alive_for([this, &listening](ErrorCode error) {
                                    if (!error) open(listening.on_socket);
                                  }));
    }
    const auto response = std::make_shared<http::response<http::span_body<const std::byte>>>();
    response->result(given->status);
    for (const auto& [name, value] : given->headers) response->set(name, value);
    response->keep_alive(request.keep_alive() && given->status == 200 && now() - opened_at_ < kRequestSeconds);
    response->content_length(given->body->size());
    if (request.method() != http::verb::head) response->body() = {given->body->data(), given->body->size()};
    close_after(kResponseSeconds);
    http::async_write(stream(), *response,
                      keep_alive_for_io([this, response, body = given->body, &listening](ErrorCode error) {
                        if (!error && response->keep_alive()) read_request(listening);
                      }));
  }

  void open(const OnSocket& on_socket) {
    timer_.cancel();
    buffer_.clear();
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(kLargestMessage);
    socket_.write_buffer_bytes(kLargestMessage);
    endpoint_ = on_socket([weak = weak_from_this()] {
      if (const std::shared_ptr<Connection> self = weak.lock()) self->write();
    });
    read();
    write();
  }

  void read() {
    socket_.async_read(buffer_, keep_alive_for_io([this](ErrorCode error) {
                         if (error) {
                           stream().close();
                           const std::string reason = error == websocket::error::closed ? "" : error.message();
                           return std::exchange(endpoint_, {})->on_close(reason);
                         }
                         endpoint_->receive({static_cast<const std::byte*>(buffer_.data().data()), buffer_.size()});
                         // Keep the buffer's memory only while more chunks of a packet are expected.
                         const bool expects_more = buffer_.size() == kLargestMessage;
                         buffer_.clear();
                         if (!expects_more) buffer_.shrink_to_fit();
                         read();
                         write();
                       }));
  }

  void write() {
    if (!endpoint_) return;
    if (!is_writing_) {
      sending_ = endpoint_->next_message();
      is_writing_ = sending_ || !endpoint_->is_open();
      if (sending_) {
        socket_.async_write(asio::buffer(*sending_), keep_alive_for_io([this](ErrorCode error) {
                              is_writing_ = false;
                              error ? stream().close() : write();
                            }));
      } else if (is_writing_) {
        socket_.async_close(websocket::close_code::normal, keep_alive_for([](ErrorCode /*error*/) {}));
      }
    }
    // The peer may have stopped reading, so closing has a timeout.
    if (!endpoint_->is_open() && !std::exchange(is_closing_, true)) close_after(kClosingSeconds);
  }

  websocket::stream<Stream, false> socket_;
  asio::steady_timer timer_;
  int64_t& count_;
  /// A connection that only requests files is closed soon after this time, to make room for others.
  double opened_at_ = now();
  beast::flat_buffer buffer_;
  std::optional<Endpoint> endpoint_;
  std::optional<io::Bytes> sending_;
  bool is_writing_ = false, is_closing_ = false;
};

}  // namespace

struct Sockets::State {
  void accept() {
    acceptor.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (error) {
        // Pause first: if file descriptors have run out, an immediate retry would fail too.
        pause.expires_after(duration(0.1));
        return pause.async_wait([this](ErrorCode /*error*/) { accept(); });
      }
      const Tcp::endpoint remote = socket.remote_endpoint(error);
      if (!error && listening.admits(remote.address().to_string())) {
        std::make_shared<Connection>(std::move(socket), tls ? &*tls : nullptr, count)->serve(listening);
      }
      accept();
    });
  }

  void use_tls(asio::ssl::context::method method) {
    SSL_CTX_set_min_proto_version(tls.emplace(method).native_handle(), TLS1_2_VERSION);
  }

  // Connections refer to these members, and are destroyed with `context`, which must therefore be declared later.
  int64_t count = 0;
  Listening listening;
  std::optional<asio::ssl::context> tls;

  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> waiting{context.get_executor()};
  Tcp::acceptor acceptor{context};
  Tcp::resolver resolver{context};
  asio::steady_timer pause{context};
};

Sockets::Sockets() : state_(std::make_unique<State>()) {}
Sockets::~Sockets() = default;
int64_t Sockets::connections() const { return state_->count; }

int64_t Sockets::listen(const Listening& listening) {
  State& state = *state_;
  state.listening = listening;
  std::string doing = concat("use the certificate ", listening.certificate, " and the key ", listening.key);
  try {
    if (!listening.certificate.empty()) {
      state.use_tls(asio::ssl::context::tls_server);
      state.tls->use_certificate_chain_file(listening.certificate);
      state.tls->use_private_key_file(listening.key, asio::ssl::context::pem);
    }
    doing = concat("listen on port ", listening.port, " of ", listening.host);
    const Tcp::endpoint place(asio::ip::make_address(listening.host), static_cast<uint16_t>(listening.port));
    // On Windows, an address is free as soon as its server ends, and to reuse one would take it from a running server.
    state.acceptor = Tcp::acceptor(state.context, place, /*reuse_addr=*/!kIsWindows);
  } catch (const boost::system::system_error& error) {
    fail(ErrorKind::io, "cannot ", doing, ": ", error.code().message());
  }
  state.accept();
  return state.acceptor.local_endpoint().port();
}

void Sockets::trust(const std::string& certificate_authority) {
  state_->use_tls(asio::ssl::context::tls_client);
  asio::ssl::context& tls = *state_->tls;
  tls.set_verify_mode(asio::ssl::verify_peer);
  ErrorCode error;
  std::ignore = certificate_authority.empty() ? tls.set_default_verify_paths(error)
                                              : tls.load_verify_file(certificate_authority, error);
  if (error) fail(ErrorKind::io, "cannot read the certificates ", certificate_authority, ": ", error.message());
  if (!certificate_authority.empty() || std::getenv("SSL_CERT_FILE") != nullptr) return;
  if (kIsWindows) {
    SSL_CTX_load_verify_store(tls.native_handle(), "org.openssl.winstore:");
  } else {
    std::ignore = tls.load_verify_file(platform::system_certificates(), error);
  }
}

void Sockets::connect(const Url& url, const std::string& target, const OnSocket& on_socket,
                      const std::function<void(const std::string&, bool)>& on_failure) {
  State& state = *state_;
  state.resolver.async_resolve(
      url.host, url.port, [=, &state](ErrorCode error, const Tcp::resolver::results_type& found) {
        if (error) return on_failure(error.message(), false);
        std::make_shared<Connection>(Tcp::socket(state.context), url.is_secure ? &*state.tls : nullptr, state.count)
            ->dial(found, url, target, on_socket, on_failure);
      });
}

void Sockets::run(double seconds) {
  constexpr double kLongestBurst = 0.005;
  if (seconds > 0) state_->context.run_one_for(duration(seconds));
  const double end = now() + kLongestBurst;
  while (state_->context.poll_one() > 0 && now() < end) {
  }
}

}  // namespace everygrad::distributed
