//! Tests of the real binary. They are one program, because each takes seconds to link.

#![cfg(test)]

mod bots;
mod card_games;
mod cards;
mod common;
mod daily;
mod enuk;
mod friends;
mod jacques;
mod keeping;
mod last_resort;
mod manual;
mod meeting;
mod named_files;
mod network;
mod pegs;
mod sabre;
mod saving;
mod screens;
mod scripting;
mod secrecy;
mod slapjack;
mod ssh;
mod stories;
mod terminal;
mod testing;
mod transcripts;
mod ur;
