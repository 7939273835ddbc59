//! Speed of reading.
