//! The HTTP client that a program's instances share, with its pool of connections.

use std::pin::{Pin, pin};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::{Body, Frame, Incoming};
use hyper::{Request, Response};
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::{Connect, capture_connection};
use hyper_util::client::legacy::{self, ResponseFuture};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use rustls::crypto::ring;
use rustls::{ClientConfig, RootCertStore};
use tokio::time::{self, Sleep};
use wasmtime_wasi_http::{Error, RequestOptions, WasiBody};

use super::connector::Connector;
use super::error_codes;
use super::permissions::Network;

/// Of a response. A site that sets many cookies exceeds Hyper's own limit.
const MAX_HEADERS: usize = 1000;

pub(crate) struct Client {
    network: Arc<Network>,
    plain: legacy::Client<Connector, WasiBody>,
    /// Made at its first use, since the system's root certificates take milliseconds to read.
    secure: OnceLock<legacy::Client<HttpsConnector<Connector>, WasiBody>>,
}

impl Client {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self { plain: pooled(Connector(network.clone())), secure: OnceLock::new(), network }
    }

    /// Dropping the future, or later the response's body, closes the connection.
    pub(super) async fn send(
        &self,
        mut request: Request<WasiBody>,
        options: RequestOptions,
    ) -> Result<Response<WasiBody>, Error> {
        // The authority is also the `Host` header, where user information could pass for another host's name.
        if request.uri().authority().is_none_or(|authority| authority.as_str().contains('@')) {
            return Err(Error::HttpRequestUriInvalid);
        }
        let mut connection = capture_connection(&mut request);
        let response = self.start(request);
        let timeout = pin!(async {
            let connected = async { drop(connection.wait_for_connection_metadata().await) };
            if time::timeout(options.connect_timeout.unwrap_or(Duration::MAX), connected).await.is_err() {
                return Error::ConnectionTimeout;
            }
            time::sleep(options.first_byte_timeout.unwrap_or(Duration::MAX)).await;
            Error::ConnectionReadTimeout
        });
        let response = tokio::select! {
            biased;
            response = response => response.map_err(|error| error_codes::of(&error))?,
            error = timeout => return Err(error),
        };
        let patience = options.between_bytes_timeout;
        Ok(response.map(|body| ResponseBody { body, patience, timer: None }.boxed_unsync()))
    }

    fn start(&self, request: Request<WasiBody>) -> ResponseFuture {
        match request.uri().scheme_str() {
            Some("https") => self.secure.get_or_init(|| pooled(self.secure_connector())).request(request),
            _ => self.plain.request(request),
        }
    }

    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it builds without CMake or NASM")]
    fn secure_connector(&self) -> HttpsConnector<Connector> {
        let config = ClientConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring supports them");
        let config = config.clone().with_native_roots().unwrap_or_else(|error| {
            self.network.warn_once(format!("no server can be trusted: {error}; SSL_CERT_FILE may name the roots"));
            config.with_root_certificates(RootCertStore::empty())
        });
        let builder = HttpsConnectorBuilder::new().with_tls_config(config.with_no_client_auth());
        builder.https_only().enable_http1().wrap_connector(Connector(self.network.clone()))
    }
}

fn pooled<C: Connect + Clone>(connector: C) -> legacy::Client<C, WasiBody> {
    legacy::Client::builder(TokioExecutor::new())
        .pool_timer(TokioTimer::new())
        .http1_max_headers(MAX_HEADERS)
        .build(connector)
}

/// A body that fails if the server keeps its reader waiting for too long.
struct ResponseBody {
    body: Incoming,
    patience: Option<Duration>,
    /// Runs from when the reader first finds nothing, so that a slow reader is not blamed on the server.
    timer: Option<Pin<Box<Sleep>>>,
}

impl Body for ResponseBody {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
        if let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(context) {
            self.timer = None;
            return Poll::Ready(frame.map(|frame| frame.map_err(|error| error_codes::of(&error))));
        }
        let Some(patience) = self.patience else { return Poll::Pending };
        ready!(self.timer.get_or_insert_with(|| Box::pin(time::sleep(patience))).as_mut().poll(context));
        Poll::Ready(Some(Err(Error::ConnectionReadTimeout)))
    }
}
