//! A plain HTTP/1.1 client, with which a test decides each byte that is sent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// A server that is silent for longer is taken to hang.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// A connection that is kept alive.
pub struct Connection(BufReader<TcpStream>);

/// A complete response.
#[derive(Debug, PartialEq)]
pub struct Response {
    /// The status code.
    pub status: u16,
    /// The body, as text.
    pub body: String,
}

impl Connection {
    /// Connects to a server.
    pub fn open(address: SocketAddr) -> Result<Connection> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIME_LIMIT))?;
        stream.set_write_timeout(Some(TIME_LIMIT))?;
        Ok(Connection(BufReader::new(stream)))
    }

    /// Sends a request whose line starts with `target`, such as `GET /`, and reads the response.
    pub fn request(&mut self, target: &str, body: &str) -> Result<Response> {
        self.start(target, body)?;
        self.response()
    }

    /// The first half of [`Connection::request`].
    pub fn start(&mut self, target: &str, body: &str) -> Result<()> {
        self.send(&format!("{target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    /// Sends any text.
    pub fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.0.get_mut().write_all(text.as_bytes())?)
    }

    /// Fails if the response is cut off.
    pub fn response(&mut self) -> Result<Response> {
        let status = self.line()?.split(' ').nth(1).context("no status")?.parse()?;
        let (mut length, mut is_chunked) = (None, false);
        while let Some((name, value)) = self.line()?.split_once(':') {
            if name.eq_ignore_ascii_case("content-length") {
                length = Some(value.trim().parse()?);
            }
            is_chunked |= name.eq_ignore_ascii_case("transfer-encoding");
        }
        let mut body = Vec::new();
        match length {
            Some(length) => self.append(&mut body, length)?,
            None if is_chunked => self.append_chunks(&mut body)?,
            None if status == 204 => {}
            None => _ = self.0.read_to_end(&mut body)?,
        }
        Ok(Response { status, body: String::from_utf8(body)? })
    }

    fn append_chunks(&mut self, body: &mut Vec<u8>) -> Result<()> {
        loop {
            let length = usize::from_str_radix(&self.line()?, 16)?;
            self.append(body, length)?;
            self.line()?;
            if length == 0 {
                return Ok(());
            }
        }
    }

    fn append(&mut self, body: &mut Vec<u8>, length: usize) -> Result<()> {
        let start = body.len();
        body.resize(start + length, 0);
        Ok(self.0.read_exact(&mut body[start..])?)
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.0.read_line(&mut line)?;
        ensure!(line.ends_with("\r\n"), "the connection was closed");
        line.truncate(line.len() - 2);
        Ok(line)
    }
}
