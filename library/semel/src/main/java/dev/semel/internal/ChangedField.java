package dev.semel.internal;

import dev.semel.audit.AuditValue;
import java.io.StringWriter;
import java.lang.reflect.AnnotatedElement;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import org.eclipse.persistence.internal.descriptors.InstanceVariableAttributeAccessor;
import org.eclipse.persistence.internal.descriptors.MethodAttributeAccessor;
import org.eclipse.persistence.mappings.DatabaseMapping;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * One attribute that a flush changed.
 *
 * @param name for an embeddable's attribute its path, such as {@code address.city}
 */
record ChangedField(
        String name,
        DatabaseMapping mapping,
        @Nullable Object from,
        @Nullable Object to) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int PLAIN_DIGITS = 100;

    /** Sealing and export hold thousands of entries at a time. */
    private static final int MAX_CHARACTERS = 1_000;

    /** The JSON for those of the fields that opted in, if any did. */
    static @Nullable String valuesOf(List<ChangedField> fields) {
        List<ChangedField> shown =
                fields.stream().filter(field -> optsIn(field.mapping)).toList();
        if (shown.isEmpty()) {
            return null;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            for (ChangedField field : shown) {
                json.writeObjectPropertyStart(field.name)
                        .writeStringProperty("from", shortened(textOf(field.from)))
                        .writeStringProperty("to", shortened(textOf(field.to)))
                        .writeEndObject();
            }
            json.writeEndObject();
        }
        return text.toString();
    }

    /** Where {@code toString} would give an address, an exponent, another name or the server's time zone, this does not. */
    private static @Nullable String textOf(@Nullable Object value) {
        if (value instanceof BigDecimal number && Math.abs((long) number.scale()) <= PLAIN_DIGITS) {
            return number.toPlainString();
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof char[] characters) {
            return new String(characters);
        }
        if (value instanceof Calendar time) {
            return time.toInstant().toString();
        }
        if (value instanceof Date time && !(time instanceof java.sql.Date || time instanceof java.sql.Time)) {
            return time.toInstant().toString();
        }
        return Objects.toString(value, null);
    }

    private static @Nullable String shortened(@Nullable String text) {
        if (text == null || text.codePointCount(0, text.length()) <= MAX_CHARACTERS) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS)) + "…";
    }

    private static boolean optsIn(DatabaseMapping mapping) {
        AnnotatedElement member = null;
        if (mapping.getAttributeAccessor() instanceof InstanceVariableAttributeAccessor field) {
            member = field.getAttributeField();
        } else if (mapping.getAttributeAccessor() instanceof MethodAttributeAccessor property) {
            member = property.getGetMethod();
        }
        return mapping.isAbstractDirectMapping() && member != null && member.isAnnotationPresent(AuditValue.class);
    }
}
