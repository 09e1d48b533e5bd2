//! What all of a server's requests share.

use super::Limits;
use super::instance::{Handler, Instance};
use super::pool::Pool;
use crate::{Error, Options};

pub(super) struct Service {
    pub(super) pool: Pool<Instance>,
    pub(super) handler: Handler,
    pub(super) limits: Limits,
    warn: Option<fn(String)>,
}

impl Service {
    pub(super) fn new(component: &[u8], options: &Options, limits: Limits) -> Result<Self, Error> {
        let handler = Handler::new(component, options, limits.timeout)?;
        Ok(Self { pool: Pool::new(limits.instances), handler, limits, warn: options.warn })
    }

    /// Starts the first instance, which shows whether the program works at all.
    pub(super) async fn start(&self) -> Result<(), Error> {
        let mut lease = self.pool.lease().await.expect("nothing is queued yet");
        lease.instance = Some(self.handler.start().await?);
        Ok(())
    }

    pub(super) fn warn(&self, message: String) {
        if let Some(warn) = self.warn {
            warn(message);
        }
    }
}
