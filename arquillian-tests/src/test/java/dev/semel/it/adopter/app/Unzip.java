package dev.semel.it.adopter.app;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.util.zip.GZIPInputStream;

/** Makes a request's body longer than its {@code Content-Length}. */
@Provider
public class Unzip implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) throws IOException {
        if ("gzip".equals(request.getHeaderString("Content-Encoding"))) {
            request.setEntityStream(new GZIPInputStream(request.getEntityStream()));
        }
    }
}
