//! `cortado asm`

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Result, ensure};
use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Jdk, MAX_ENTRY_SIZE};
use cortado_frames::{ClassPathHierarchy, Hierarchy};
use cortado_jasmin::{Assembled, Draft};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::cli::diagnostics;
use crate::cli::inputs::{Libraries, has_extension};
use crate::cli::outputs::{Outputs, path_inside};
use crate::cli::text_files::TextFile;

#[derive(clap::Args)]
pub struct Args {
    /// Jasmin files, and folders to search for .j files
    #[arg(value_name = "FILE_OR_DIR", required = true)]
    sources: Vec<PathBuf>,

    /// The folder for the class files
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// The JDK whose classes frames are computed with [default: JAVA_HOME, then that of `java` on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,

    #[command(flatten)]
    libraries: Libraries,
}

/// A class on its way from source to file.
struct Class<'a> {
    source: &'a TextFile,
    draft: Draft,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let paths = find_sources(&args.sources)?;
    let sources = report_all(paths.par_iter().map(|path| TextFile::read(path)).collect())?;
    let classes: Vec<_> = report_all(sources.par_iter().map(draft).collect())?.into_iter().flatten().collect();
    let destinations = destinations(&classes, &args.output)?;
    let mut outputs = Outputs::default();
    for ((class, path), assembled) in classes.iter().zip(&destinations).zip(finish(&classes, &args)?) {
        assembled.warning.iter().for_each(|warning| diagnostics::print(class.source.render(warning) + "\n"));
        outputs.add(path, assembled.bytes)?;
    }
    outputs.commit().map(|()| ExitCode::SUCCESS)
}

fn find_sources(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            paths.push(argument.clone());
            continue;
        }
        let before = paths.len();
        for entry in WalkDir::new(argument).sort_by_file_name() {
            let entry = entry?;
            // macOS adds a `._` file of metadata beside each file that it archives.
            if has_extension(entry.path(), "j") && !entry.file_name().as_encoded_bytes().starts_with(b"._") {
                paths.push(entry.into_path());
            }
        }
        ensure!(paths.len() > before, "there are no .j files in {}", argument.display());
    }
    Ok(paths)
}

fn draft(source: &TextFile) -> Result<Vec<Class<'_>>> {
    let drafts =
        cortado_jasmin::assemble_with_files(&source.text, &read_attribute).map_err(|error| source.explain(&error))?;
    Ok(drafts.into_iter().map(|draft| Class { source, draft }).collect())
}

fn read_attribute(path: &str) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_ENTRY_SIZE {
        return Err(io::Error::other(format!("it must be a regular file of at most {MAX_ENTRY_SIZE} bytes")));
    }
    fs::read(path)
}

fn destinations(classes: &[Class<'_>], folder: &Path) -> Result<Vec<PathBuf>> {
    let mut first_sources = HashMap::new();
    let destination = |Class { source, draft }: &Class<'_>| {
        let fault = |message: String| source.explain(&draft.error(&message));
        let path = path_inside(&folder.join(release_folder(&source.path)), &format!("{}.class", draft.name()));
        let path = path.map_err(|error| fault(error.to_string()))?;
        match first_sources.insert(path.clone(), source.path.clone()) {
            Some(other) => Err(fault(format!("{} defines this class too", other.display()))),
            None => Ok(path),
        }
    };
    report_all(classes.iter().map(destination).collect())
}

/// `META-INF/versions/N` if the source lies under that, as the later versions of a multi-release JAR's classes do.
fn release_folder(source: &Path) -> PathBuf {
    let parts: Vec<_> = source.parent().into_iter().flatten().collect();
    let is_release =
        |parts: &&[_]| Path::new("META-INF/versions").iter().eq(parts[..2].iter().copied()) && parts[2] != "..";
    parts.windows(3).rfind(is_release).into_iter().flatten().collect()
}

/// Opens the JDK only if there are frames to compute.
fn finish(classes: &[Class<'_>], args: &Args) -> Result<Vec<Assembled>> {
    if !classes.iter().any(|class| class.draft.needs_hierarchy()) {
        return finish_with(classes, &Vec::<ClassFile<'_>>::new());
    }
    let class_path = ClassPath::new(Jdk::locate(args.jdk.as_deref())?, args.libraries.paths())?;
    let own: HashMap<_, _> =
        classes.iter().rev().map(|class| (class.draft.name().to_owned(), class.draft.outline())).collect();
    finish_with(classes, &(own, ClassPathHierarchy::new(&class_path)))
}

fn finish_with(classes: &[Class<'_>], hierarchy: &(impl Hierarchy + Sync)) -> Result<Vec<Assembled>> {
    let finish = |class: &Class<'_>| class.draft.finish(hierarchy).map_err(|error| class.source.explain(&error));
    report_all(classes.par_iter().map(finish).collect())
}

/// Prints every error but the last, which it returns.
fn report_all<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let (mut values, mut last_error) = (Vec::with_capacity(results.len()), None);
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => last_error
                .replace(error)
                .into_iter()
                .for_each(|earlier| diagnostics::error(format_args!("{earlier:#}\n"))),
        }
    }
    last_error.map_or(Ok(values), Err)
}
