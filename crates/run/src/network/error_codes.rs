//! The `error-code` of `wasi:http` for each way in which an exchange can fail.

use std::error::Error as StdError;
use std::io::{self, ErrorKind};
use std::iter;

use wasmtime::component::{LinkerInstance, Resource};
use wasmtime_wasi::WasiView;
use wasmtime_wasi::p2::IoError;
use wasmtime_wasi_http::Error;
use wasmtime_wasi_http::p2::bindings::http::types::ErrorCode;

type Cause<'a> = &'a (dyn StdError + 'static);

/// Defines `http-error-code`. Wasmtime's own finds no code in the error of a body that is being read.
pub(super) fn define<T: WasiView>(mut interface: LinkerInstance<'_, T>) -> wasmtime::Result<()> {
    interface.func_wrap("http-error-code", |mut store, (error,): (Resource<IoError>,)| {
        let error = store.data_mut().ctx().table.get(&error)?;
        Ok((error.downcast_ref::<ErrorCode>().cloned().or_else(|| error.downcast_ref().map(of_body)),))
    })
}

fn of_body(error: &Error) -> ErrorCode {
    match error {
        Error::ConnectionReadTimeout => ErrorCode::ConnectionReadTimeout,
        Error::ConnectionTerminated => ErrorCode::ConnectionTerminated,
        Error::HttpProtocolError => ErrorCode::HttpProtocolError,
        Error::HttpRequestBodySize(size) => ErrorCode::HttpRequestBodySize(*size),
        Error::HttpResponseIncomplete => ErrorCode::HttpResponseIncomplete,
        Error::TlsProtocolError => ErrorCode::TlsProtocolError,
        other => ErrorCode::InternalError(Some(other.to_string())),
    }
}

/// The innermost cause that has a code is the most precise.
pub(super) fn of(error: Cause<'_>) -> Error {
    let causes: Vec<_> = iter::successors(Some(error), |&cause| source(cause)).collect();
    let code = causes.iter().rev().find_map(|&cause| {
        let own = || cause.downcast_ref().map(of_own);
        let tls = || cause.downcast_ref().map(of_tls);
        own().or_else(tls).or_else(|| of_system(cause.downcast_ref()?)).or_else(|| of_hyper(cause.downcast_ref()?))
    });
    code.unwrap_or_else(|| Error::InternalError(causes.last().map(ToString::to_string)))
}

/// The `source` of an `io::Error` skips the error that it wraps.
fn source(cause: Cause<'_>) -> Option<Cause<'_>> {
    match cause.downcast_ref::<io::Error>() {
        Some(error) => error.get_ref().map(|inner| inner as Cause<'_>),
        None => cause.source(),
    }
}

/// Copies an error of the connector or of a request's body, which hyper only lends.
fn of_own(error: &Error) -> Error {
    match error {
        Error::ConnectionLimitReached => Error::ConnectionLimitReached,
        Error::ConnectionRefused => Error::ConnectionRefused,
        Error::ConnectionTimeout => Error::ConnectionTimeout,
        Error::DestinationIpProhibited => Error::DestinationIpProhibited,
        Error::DestinationIpUnroutable => Error::DestinationIpUnroutable,
        Error::DnsError { rcode, info_code } => Error::DnsError { rcode: rcode.clone(), info_code: *info_code },
        Error::HttpRequestDenied => Error::HttpRequestDenied,
        Error::HttpRequestUriInvalid => Error::HttpRequestUriInvalid,
        other => of_body(other).into(),
    }
}

fn of_tls(error: &rustls::Error) -> Error {
    match error {
        rustls::Error::InvalidCertificate(_) | rustls::Error::NoCertificatesPresented => Error::TlsCertificateError,
        &rustls::Error::AlertReceived(alert) => {
            Error::TlsAlertReceived { alert_id: Some(alert.into()), alert_message: Some(format!("{alert:?}")) }
        }
        _ => Error::TlsProtocolError,
    }
}

fn of_system(error: &io::Error) -> Option<Error> {
    Some(match error.kind() {
        ErrorKind::ConnectionRefused => Error::ConnectionRefused,
        ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted | ErrorKind::BrokenPipe => {
            Error::ConnectionTerminated
        }
        ErrorKind::TimedOut => Error::ConnectionTimeout,
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown => {
            Error::DestinationIpUnroutable
        }
        ErrorKind::PermissionDenied => Error::DestinationIpProhibited,
        ErrorKind::AddrInUse => Error::ConnectionLimitReached,
        // The rest come from decoding a body.
        ErrorKind::UnexpectedEof => Error::HttpResponseIncomplete,
        ErrorKind::InvalidData | ErrorKind::InvalidInput => Error::HttpProtocolError,
        _ => return None,
    })
}

fn of_hyper(error: &hyper::Error) -> Option<Error> {
    if error.is_parse_too_large() {
        Some(Error::HttpResponseHeaderSectionSize(None))
    } else if error.is_parse() {
        Some(Error::HttpProtocolError)
    } else {
        (error.is_incomplete_message() || error.is_canceled() || error.is_closed())
            .then_some(Error::ConnectionTerminated)
    }
}
