package dev.semel.idempotency.container;

import jakarta.ws.rs.NotAcceptableException;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.GenericEntity;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.MessageBodyWriter;
import jakarta.ws.rs.ext.Providers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a resource method's result with the application's own providers, before the commit instead of after it. */
final class ResponseRenderer {
    /** Headers that describe the result. Any other, a cookie or a token say, is for the first caller alone. */
    private static final List<String> STORED_HEADERS = List.of(
            HttpHeaders.LOCATION,
            HttpHeaders.ETAG,
            HttpHeaders.LAST_MODIFIED,
            HttpHeaders.CACHE_CONTROL,
            HttpHeaders.CONTENT_DISPOSITION,
            HttpHeaders.CONTENT_ENCODING,
            HttpHeaders.CONTENT_LANGUAGE,
            HttpHeaders.CONTENT_LOCATION,
            HttpHeaders.LINK);

    private final Method method;
    private final Annotation[] annotations;
    private final List<MediaType> produces;
    private final Supplier<Providers> providers;

    ResponseRenderer(Class<?> resource, Method method, Supplier<Providers> providers) {
        this.method = method;
        this.providers = providers;
        annotations = method.getAnnotations();
        List<Method> declarations = UsageRules.declarationsOf(resource, method).toList();
        produces = Stream.concat(
                        declarations.stream().map(each -> each.getAnnotation(Produces.class)),
                        UsageRules.hierarchyOf(resource).map(each -> each.getAnnotation(Produces.class)))
                .filter(Objects::nonNull)
                .limit(1)
                .flatMap(annotation -> Stream.of(annotation.value()))
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(text -> MediaType.valueOf(text.strip()))
                .toList();
    }

    StoredResponse render(@Nullable Object result, ContainerRequestContext request) throws IOException {
        Map<String, String> headers = new HashMap<>();
        if (!(result instanceof Response response)) {
            return result == null
                    ? new StoredResponse(204, headers, new byte[0])
                    : write(200, headers, result, method.getGenericReturnType(), null, request);
        }
        for (String name : STORED_HEADERS) {
            String value = response.getHeaderString(name);
            if (value != null) {
                headers.put(name, value);
            }
        }
        Object entity = response.getEntity();
        return entity == null
                ? new StoredResponse(response.getStatus(), headers, new byte[0])
                : write(response.getStatus(), headers, entity, entity.getClass(), response.getMediaType(), request);
    }

    private StoredResponse write(
            int status,
            Map<String, String> headers,
            Object entity,
            Type type,
            @Nullable MediaType chosen,
            ContainerRequestContext request)
            throws IOException {
        if (entity instanceof GenericEntity<?> generic) {
            return write(status, headers, generic.getEntity(), generic.getType(), chosen, request);
        }
        if (UsageRules.isStreaming(entity.getClass())) {
            throw UsageRules.refuse(method, "it answered with a stream, which cannot be stored");
        }
        for (MediaType mediaType : chosen != null ? List.of(chosen) : negotiate(entity, request)) {
            @SuppressWarnings("unchecked")
            MessageBodyWriter<Object> writer = (MessageBodyWriter<Object>)
                    providers.get().getMessageBodyWriter(entity.getClass(), type, annotations, mediaType);
            if (writer != null) {
                ByteArrayOutputStream body = new ByteArrayOutputStream();
                // A writer may refine the type, with a multipart boundary for instance.
                MultivaluedMap<String, Object> written = new MultivaluedHashMap<>();
                written.putSingle(HttpHeaders.CONTENT_TYPE, mediaType);
                writer.writeTo(entity, entity.getClass(), type, annotations, mediaType, written, body);
                headers.put(HttpHeaders.CONTENT_TYPE, String.valueOf(written.getFirst(HttpHeaders.CONTENT_TYPE)));
                return new StoredResponse(status, headers, body.toByteArray());
            }
        }
        throw new NotAcceptableException();
    }

    /** The concrete types that both sides allow, the client's favourite first. */
    private List<MediaType> negotiate(Object entity, ContainerRequestContext request) {
        MediaType usual = entity instanceof String
                ? MediaType.TEXT_PLAIN_TYPE
                : entity instanceof byte[] ? MediaType.APPLICATION_OCTET_STREAM_TYPE : MediaType.APPLICATION_JSON_TYPE;
        List<MediaType> offered = produces.isEmpty() ? List.of(usual, MediaType.WILDCARD_TYPE) : produces;
        return request.getAcceptableMediaTypes().stream()
                .flatMap(accepted -> offered.stream()
                        .filter(accepted::isCompatible)
                        .map(offer -> offer.isWildcardSubtype()
                                ? new MediaType(accepted.getType(), accepted.getSubtype())
                                : offer))
                .filter(mediaType -> !mediaType.isWildcardSubtype())
                .toList();
    }
}
