/** The made-up company of the demo: people who order, and a receiver that sometimes fails. */
@NullMarked
package dev.semel.launcher.demo;

import org.jspecify.annotations.NullMarked;
