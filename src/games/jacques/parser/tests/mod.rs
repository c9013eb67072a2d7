mod conversation;
mod phrasings;
mod player;
mod safety;
mod sentences;
mod truth;
mod world;
