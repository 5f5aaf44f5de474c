import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.Number;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;

/** Calls one method of a student's. Each import names one class, and so wins over a class of hers with that name. */
public class CairnCalls {
    /** For each shape, the class that has the method, or else the reply, and the method's name. */
    static final String[][] SHAPES = {/* shapes */};
    static final PrintStream SCREEN = System.out;

    /** An argument does not fit its parameter. */
    static final class Misfit extends Exception {
        static final long serialVersionUID = 1;
    }

    public static void main(String[] none) throws Throwable {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(input.readLine());
        while (input.readLine() != null) {}
        String[] shape = SHAPES[Integer.parseInt(words.nextToken())];
        List<Object> arguments = new ArrayList<>();
        while (words.hasMoreTokens()) arguments.add(read(words));
        if (shape[0].equals("missing") || shape[0].equals("arguments")) {
            reply(shape[0]);
            return;
        }
        Class<?> owner = Class.forName(shape[0], false, CairnCalls.class.getClassLoader());
        String refusal = "arguments";
        for (Method method : overloads(owner, shape[1], arguments)) {
            Type[] types = method.getGenericParameterTypes();
            Object[] fitted = new Object[types.length];
            int at = 0;
            try {
                for (; at < types.length; at++) fitted[at] = fit(arguments.get(at), types[at]);
            } catch (Misfit misfit) {
                refusal = "parameter ".concat(Integer.toString(at + 1));
                continue;
            }
            call(owner, method, fitted);
            return;
        }
        reply(refusal);
    }

    /** Those that need the fewest conversions come first, and their order never varies. */
    static Collection<Method> overloads(Class<?> owner, String name, List<Object> arguments) {
        Map<String, Method> sorted = new TreeMap<>();
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name) || method.getParameterCount() != arguments.size()) continue;
            char rank = 'a';
            for (int at = 0; at < arguments.size(); at++) {
                Class<?> type = method.getParameterTypes()[at];
                if ((arguments.get(at) instanceof Long) != (type == int.class || type == long.class)) rank++;
            }
            sorted.put(String.valueOf(rank).concat(method.toString()), method);
        }
        return sorted.values();
    }

    static void call(Class<?> owner, Method method, Object[] arguments) throws Throwable {
        Object result;
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.setAccessible(true);
            reply("call");
            result = method.invoke(receiver, arguments);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            throw withOwnFrames(thrown.getCause());
        }
        StringBuilder written = new StringBuilder("value ");
        reply(write(result, written) ? written.toString() : "result");
    }

    static Throwable withOwnFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int count = frames.length;
        while (count > 0 && frames[count - 1].getClassName().matches("CairnCalls|.*\\.reflect\\..*")) count--;
        thrown.setStackTrace(Arrays.copyOf(frames, count));
        return thrown;
    }

    static void reply(String line) {
        byte[] bytes = "\036".concat(line).concat("\n").getBytes(StandardCharsets.UTF_8);
        SCREEN.write(bytes, 0, bytes.length);
        SCREEN.flush();
    }

    static Object read(StringTokenizer words) {
        int tag = Integer.parseInt(words.nextToken());
        String word = words.nextToken();
        if (tag == 0) return Long.valueOf(word);
        if (tag == 1) return Double.valueOf(word);
        if (tag == 4) return Boolean.valueOf(word.equals("1"));
        if (tag == 2) {
            byte[] bytes = new byte[Integer.parseInt(word)];
            for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) Integer.parseInt(words.nextToken());
            return new String(bytes, StandardCharsets.UTF_8);
        }
        List<Object> items = new ArrayList<>();
        for (int left = Integer.parseInt(word); left > 0; left--) items.add(read(words));
        return items;
    }

    static Object fit(Object value, Type type) throws Misfit {
        Type item = Object.class;
        if (type instanceof ParameterizedType) {
            item = ((ParameterizedType) type).getActualTypeArguments()[0];
            type = ((ParameterizedType) type).getRawType();
        }
        if (type instanceof WildcardType) return fit(value, ((WildcardType) type).getUpperBounds()[0]);
        Class<?> wanted = type instanceof Class ? (Class<?>) type : Object.class;
        if (value instanceof List) return fitList((List<?>) value, wanted, item);
        if (value instanceof Number) return fitNumber((Number) value, wanted);
        if (value instanceof String) {
            String text = (String) value;
            if ((wanted == char.class || wanted == Character.class) && text.length() == 1) return text.charAt(0);
            if (wanted == char[].class) return text.toCharArray();
            if (wanted == StringBuilder.class) return new StringBuilder(text);
        }
        if (wanted.isInstance(value) || (wanted == boolean.class && value instanceof Boolean)) return value;
        throw new Misfit();
    }

    static Object fitList(List<?> items, Class<?> wanted, Type item) throws Misfit {
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, fit(items.get(at), wanted.getComponentType()));
            return array;
        }
        List<Object> list = wanted.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
        if (!wanted.isInstance(list)) throw new Misfit();
        for (Object each : items) list.add(fit(each, item));
        return list;
    }

    static Object fitNumber(Number number, Class<?> wanted) throws Misfit {
        if (wanted == double.class || wanted == Double.class) return number.doubleValue();
        if (wanted == float.class || wanted == Float.class) return number.floatValue();
        long whole = number.longValue();
        if (number instanceof Long || whole == number.doubleValue()) {
            if (wanted == long.class || wanted == Long.class) return whole;
            if ((wanted == int.class || wanted.isAssignableFrom(Integer.class)) && whole == (int) whole) return (int) whole;
            if ((wanted == short.class || wanted == Short.class) && whole == (short) whole) return (short) whole;
            if ((wanted == byte.class || wanted == Byte.class) && whole == (byte) whole) return (byte) whole;
            if (wanted == BigInteger.class) return BigInteger.valueOf(whole);
        }
        if (wanted.isInstance(number)) return number;
        throw new Misfit();
    }

    /** False if it is no number, string or list. */
    static boolean write(Object value, StringBuilder out) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ' || letter == '"' || letter == '\\') out.append("\\x").append(Integer.toHexString(256 + letter).substring(1));
                else out.append(letter);
            }
            out.append('"');
        } else if (value instanceof Map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                if (!write(entry.getKey(), out) || !write(entry.getValue(), out.append(':'))) return false;
                out.append(',');
            }
            out.append('}');
        } else if (value instanceof Collection || value.getClass().isArray()) {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            out.append('[');
            for (int at = 0; at < Array.getLength(array); at++) {
                if (!write(Array.get(array, at), out)) return false;
                out.append(',');
            }
            out.append(']');
        } else {
            return false;
        }
        return true;
    }
}
