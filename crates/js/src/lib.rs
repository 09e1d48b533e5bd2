//! Writes the JavaScript loader and TypeScript declarations of a cortado module.
