//! Tests of the verifier and of frames. HotSpot and javap are the judges.

mod cases;
mod corpus;
mod judges;
mod library;
mod limits;
mod mutations;
