/** What runs inside the server's JVM, around Payara Micro; it may use nothing but the JDK. */
@NullMarked
package dev.semel.launcher.server;

import org.jspecify.annotations.NullMarked;
