package dev.semel.idempotency;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes values in one canonical form and digests it. Every value is tagged and measured, so two different values never
 * have the same form. Stored records depend on this form: it must not change.
 */
final class ContentDigest {
    static final int MAX_DEPTH = 128;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return fieldsOf(type);
        }
    };

    private final MessageDigest sha256;
    private ByteBuffer form = ByteBuffer.allocate(512);

    private ContentDigest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] of(@Nullable Object value) {
        ContentDigest digest = new ContentDigest();
        digest.write(value, 0);
        return digest.digestFrom(0);
    }

    @SuppressWarnings("JavaUtilDate")
    private void write(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("Cannot fingerprint a value that refers to itself or is over "
                    + MAX_DEPTH + " levels deep; mark back references transient");
        }
        if (value == null) {
            tag('0', 0, 0);
        } else if (value instanceof CharSequence text) {
            text('s', text.toString());
        } else if (value instanceof Number number && isPlatformType(number.getClass())) {
            text('n', exact(number));
        } else if (value instanceof byte[] bytes) {
            tag('b', bytes.length, bytes.length).put(bytes);
        } else if (value instanceof Fingerprint fingerprint) {
            write(fingerprint.bytes(), depth);
        } else if (value instanceof Map<?, ?> map) {
            unordered('m', map.entrySet(), depth);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            tag('p', 2, 0);
            write(entry.getKey(), depth);
            write(entry.getValue(), depth);
        } else if (value instanceof Set<?> set) {
            unordered('u', set, depth);
        } else if (value instanceof Collection<?> list) {
            tag('l', list.size(), 0);
            list.forEach(element -> write(element, depth + 1));
        } else if (value.getClass().isArray()) {
            tag('l', Array.getLength(value), 0);
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), depth + 1);
            }
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), depth + 1);
        } else if (value instanceof Enum<?> constant) {
            text('e', constant.name());
        } else if (value instanceof Date date) {
            text('d', date.getTime() + "");
        } else if (value instanceof Calendar calendar) {
            text('d', calendar.getTimeInMillis() + "");
        } else if (isPlatformType(value.getClass()) || value.getClass().isSynthetic()) {
            text('t', ownText(value));
        } else {
            fields(value, depth);
        }
    }

    private void fields(Object value, int depth) {
        List<Field> fields = FIELDS.get(value.getClass());
        text('o', value.getClass().getSimpleName());
        for (Field field : fields) {
            try {
                Object content = field.get(value);
                // Left out, so that a new optional field does not turn retries into conflicts during an upgrade.
                if (content != null) {
                    text('f', field.getName());
                    write(content, depth + 1);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalArgumentException("Cannot fingerprint " + field, e);
            }
        }
        tag('.', 0, 0);
    }

    /** Each member shrinks to its digest before sorting, so nesting copies nothing twice. */
    private void unordered(char kind, Collection<?> members, int depth) {
        List<byte[]> digests = new ArrayList<>(members.size());
        for (Object member : members) {
            int start = form.position();
            write(member, depth + 1);
            digests.add(digestFrom(start));
        }
        digests.sort(Arrays::compareUnsigned);
        tag(kind, digests.size(), digests.size() * sha256.getDigestLength());
        digests.forEach(form::put);
    }

    private byte[] digestFrom(int start) {
        sha256.update(form.array(), start, form.position() - start);
        form.position(start);
        return sha256.digest();
    }

    /** As UTF-16, which keeps apart the unpaired surrogates that UTF-8 would turn into one mark. */
    private void text(char kind, String text) {
        tag(kind, text.length(), text.length() * Character.BYTES);
        for (int i = 0; i < text.length(); i++) {
            form.putChar(text.charAt(i));
        }
    }

    private ByteBuffer tag(char kind, int count, int bytesToFollow) {
        int needed = 1 + Integer.BYTES + bytesToFollow;
        if (form.remaining() < needed) {
            form = ByteBuffer.allocate(2 * form.capacity() + needed).put(form.flip());
        }
        return form.put((byte) kind).putInt(count);
    }

    private static String exact(Number number) {
        if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        BigDecimal decimal = number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
        if (decimal.signum() == 0) {
            return "0";
        }
        // Not stripTrailingZeros, which is quadratic and can overflow the scale.
        String digits = decimal.unscaledValue().toString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        return digits.substring(0, end) + "e" + ((long) digits.length() - end - decimal.scale());
    }

    private static String ownText(Object value) {
        String text = value.toString();
        if (text.endsWith("@" + Integer.toHexString(value.hashCode()))) {
            throw new IllegalArgumentException(
                    "Cannot fingerprint a " + value.getClass().getName());
        }
        return text;
    }

    private static boolean isPlatformType(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !isPlatformType(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!field.isSynthetic() && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    field.trySetAccessible();
                    fields.add(field);
                }
            }
        }
        fields.sort(Comparator.comparing(Field::getName));
        return List.copyOf(fields);
    }
}
