//! Links JVM classes into a closed program in SSA form.
