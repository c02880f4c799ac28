package dev.semel.benchmarks.http;

import java.nio.file.Path;

/** What the sides of one run share. */
record Lab(Path directory, Postgres postgres, Issuer issuer) {}
