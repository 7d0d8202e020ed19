//! The `mirrorpool` command.

fn main() -> std::process::ExitCode {
    mirrorpool::main()
}
