//! One client's connection: the limits on its requests' heads, and on how long it may dawdle.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::{Notify, watch};
use tokio::time::{self, Instant};
use wasmtime_wasi_http::WasiBody;

/// A larger head is answered with 431. The number of fields is the limit of the JDK's own server.
const MAX_HEAD: usize = 64 << 10;
const MAX_HEADERS: usize = 200;

/// How long a client has to take the rest of one response and to send the next request.
const IDLE_TIME: Duration = Duration::from_secs(30);

/// How long a client may go on sending after its last response.
const LINGER_TIME: Duration = Duration::from_secs(2);

/// The other end of a connection, as its requests see it.
pub(super) struct Client {
    activity: Mutex<Activity>,
    cut: Notify,
    /// The server waits for all receivers before it ends.
    _stopping: watch::Receiver<()>,
}

struct Activity {
    /// A handler may still be running when the next request arrives.
    requests: usize,
    last_end: Instant,
}

/// While this lives, it is the server that keeps the client waiting.
pub(super) struct Attention(Arc<Client>);

pub(super) async fn serve<F: Future<Output = Response<WasiBody>>>(
    mut stream: TcpStream,
    mut stopping: watch::Receiver<()>,
    answer: impl Fn(Request<Incoming>, Arc<Client>) -> F,
) {
    _ = stream.set_nodelay(true);
    let activity = Mutex::new(Activity { requests: 0, last_end: Instant::now() });
    let client = Arc::new(Client { activity, cut: Notify::new(), _stopping: stopping.clone() });
    let service = service_fn(|request| {
        let response = answer(request, client.clone());
        async { Ok::<_, Infallible>(response.await) }
    });
    let mut builder = http1::Builder::new();
    builder.max_header_size(MAX_HEAD).max_headers(MAX_HEADERS).half_close(true);

    let mut is_stopping = false;
    let is_cut = {
        let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), service));
        let mut idle = pin!(client.is_idle());
        loop {
            tokio::select! {
                biased;
                // The only error of ours is that of a response's body.
                outcome = &mut connection => break outcome.is_err_and(|error| error.is_user()),
                () = client.cut.notified() => break true,
                () = &mut idle => return,
                _ = stopping.changed(), if !is_stopping => {
                    is_stopping = true;
                    connection.as_mut().graceful_shutdown();
                }
            }
        }
    };
    if is_cut {
        // In HTTP/1.0 an orderly close would mark the end of the body, so this resets the connection.
        _ = stream.set_zero_linger();
    } else if !is_stopping {
        _ = time::timeout(LINGER_TIME, discard_input(&stream)).await;
    }
}

/// Closing a socket with unread input resets it, and the client may lose a response such as 413 (RFC 9112, section 9.6).
async fn discard_input(stream: &TcpStream) {
    let mut buffer = vec![0; 16 << 10];
    while stream.readable().await.is_ok() {
        match stream.try_read(&mut buffer) {
            Ok(1..) => tokio::task::yield_now().await,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => return,
        }
    }
}

impl Client {
    pub(super) fn attend(self: Arc<Self>) -> Attention {
        self.activity().requests += 1;
        Attention(self)
    }

    async fn is_idle(&self) {
        loop {
            let now = Instant::now();
            let deadline = match *self.activity() {
                Activity { requests: 0, last_end } => last_end + IDLE_TIME,
                _ => now + IDLE_TIME,
            };
            if deadline <= now {
                return;
            }
            time::sleep_until(deadline).await;
        }
    }

    fn activity(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().expect("nothing panics under the lock")
    }
}

impl Attention {
    pub(super) fn cut_connection(&self) {
        self.0.cut.notify_one();
    }
}

impl Drop for Attention {
    fn drop(&mut self) {
        let mut activity = self.0.activity();
        *activity = Activity { requests: activity.requests - 1, last_end: Instant::now() };
    }
}
