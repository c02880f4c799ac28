/** Tests of the shared service. Every class here and below is deployed with it, beans and resources included. */
@NullMarked
package dev.semel.it.service;

import org.jspecify.annotations.NullMarked;
