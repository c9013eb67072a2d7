fn main() -> std::process::ExitCode {
    jacks_arcade::run()
}
