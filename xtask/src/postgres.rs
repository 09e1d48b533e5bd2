//! `cargo xtask postgres`: compares the PostgreSQL JDBC driver with HotSpot, against a cluster of its own.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Host, Jdk, Outcome, Program, stdout_of, workspace_dir};
use tempfile::TempDir;

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cortado: tools::TestedBinary,
}

pub fn run(args: &Args) -> Result<()> {
    let (cortado, cluster) = (args.cortado.path()?, Cluster::start()?);
    let program = Program::open(&workspace_dir().join("tests/postgres/Queries.java"))?;
    let port = cluster.port.to_string();
    let output = |command: &mut Command| -> Result<String> {
        Ok(Outcome::of(command.arg(&port).current_dir(&cluster.folder))?.success()?.text())
    };
    for jdk in Jdk::installed()? {
        let expected = output(&mut program.java(&jdk)?).context("on HotSpot")?;
        for host in Host::ALL {
            let (trial, built) = (format!("JDK {} on {host}", jdk.version), tempfile::tempdir()?);
            let module = built.path().join("queries.wasm");
            let target = if host == Host::Node { "js" } else { "component" };
            tools::run(program.build(&cortado, &jdk)?.args(["--target", target, "-o"]).arg(&module))?;
            let mut command = match host {
                Host::Node => host.command(&cortado, &module)?,
                Host::Wasmtime => Host::on_loopback(&cortado, &module),
            };
            let actual = output(&mut command).with_context(|| trial.clone())?;
            ensure!(actual == expected, "{trial} printed\n{actual}\nbut HotSpot printed\n{expected}");
            println!("ok: {trial}, {} lines", actual.lines().count());
        }
    }
    Ok(())
}

/// A server on loopback with TLS, and the user `ada`. It is stopped when this is dropped.
struct Cluster {
    folder: TempDir,
    port: u16,
    programs: PathBuf,
    is_root: bool,
}

impl Cluster {
    fn start() -> Result<Cluster> {
        let (folder, programs) = (tempfile::tempdir()?, find_programs()?);
        let is_root = stdout_of(Command::new("id").arg("-u"))?.trim() == "0";
        fs::write(folder.path().join("password"), "secret")?;
        for name in ["server", "other"] {
            let mut openssl = Command::new("openssl");
            openssl.current_dir(&folder).args(["req", "-x509", "-newkey", "rsa:2048", "-nodes"]);
            openssl.args(["-subj", &format!("/CN={name}"), "-addext", "subjectAltName=IP:127.0.0.1"]);
            stdout_of(openssl.args(["-keyout", &format!("{name}.key"), "-out", &format!("{name}.crt")]))?;
        }
        if is_root {
            stdout_of(Command::new("chown").args(["-R", "postgres"]).arg(folder.path()))?;
        }
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let cluster = Cluster { folder, port, programs, is_root };
        let setup = "--username ada --pwfile password --auth scram-sha-256 --encoding UTF8 --no-locale --no-sync";
        stdout_of(cluster.command("initdb").args(setup.split(' ')))?;
        let settings = format!(
            "-p {port} -h 127.0.0.1 -k '' -c ssl=on -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key"
        );
        stdout_of(cluster.command("pg_ctl").args(["start", "--wait", "--log", "log", "--options", &settings]))
            .with_context(|| fs::read_to_string(cluster.folder.path().join("log")).unwrap_or_default())?;
        Ok(cluster)
    }

    fn command(&self, name: &str) -> Command {
        let program = self.programs.join(name);
        // PostgreSQL does not run as root.
        let mut command = Command::new(if self.is_root { Path::new("runuser") } else { &program });
        if self.is_root {
            command.args(["-u", "postgres", "--"]).arg(&program);
        }
        command.current_dir(&self.folder).args(["--pgdata", "data"]);
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        _ = self.command("pg_ctl").args(["stop", "--mode", "immediate"]).output();
    }
}

/// The folder of the server's programs, which Debian keeps off `PATH`.
fn find_programs() -> Result<PathBuf> {
    let on_path = which::which("pg_ctl").ok().and_then(|path| Some(path.parent()?.to_owned()));
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let in_debian = versions.map(|version| version.path().join("bin")).filter(|it| it.join("pg_ctl").exists()).max();
    on_path.or(in_debian).context("found no `pg_ctl`; install PostgreSQL, as with `apt-get install postgresql`")
}
