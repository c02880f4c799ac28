/** Connects Arquillian to one Payara Micro, started by the launcher and shared by all test classes. */
@NullMarked
package dev.semel.it.container;

import org.jspecify.annotations.NullMarked;
