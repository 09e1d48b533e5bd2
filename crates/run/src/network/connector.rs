//! Opens the connections of outgoing HTTP, each to an address that the program may reach.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use hyper::Uri;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use wasmtime_wasi_http::Error;

use super::error_codes;
use super::permissions::{LookupError, Network};

#[derive(Clone)]
pub(super) struct Connector(pub(super) Arc<Network>);

impl tower_service::Service<Uri> for Connector {
    type Response = TokioIo<TcpStream>;
    type Error = Error;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Error>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Error>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, uri: Uri) -> Self::Future {
        Box::pin(connect(self.0.clone(), uri))
    }
}

/// Tries each address in turn. The first is the likeliest, so its error is the one to report.
async fn connect(network: Arc<Network>, uri: Uri) -> Result<TokioIo<TcpStream>, Error> {
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
    let addresses = network.resolve(uri.host().unwrap_or_default(), Some(port)).await.map_err(|error| match error {
        LookupError::Denied => Error::HttpRequestDenied,
        LookupError::Invalid => Error::HttpRequestUriInvalid,
        LookupError::NotFound => Error::DnsError { rcode: None, info_code: None },
    })?;
    let mut first_error = None;
    for address in addresses {
        match TcpStream::connect((address, port)).await {
            Ok(stream) => {
                _ = stream.set_nodelay(true);
                return Ok(TokioIo::new(stream));
            }
            Err(error) => first_error = first_error.or(Some(error_codes::of(&error))),
        }
    }
    Err(first_error.unwrap_or(Error::DestinationNotFound))
}
