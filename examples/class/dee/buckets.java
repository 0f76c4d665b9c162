import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Buckets {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int q = Integer.parseInt(in.readLine().trim());
        int count = 32 - Integer.numberOfLeadingZeros(q);

        StringBuilder line = new StringBuilder();
        int sum = 0;
        int capacity = 0;
        for (int left = count - 1; left >= 0; left--) {
            capacity = Math.max(capacity + 1, (q >> left) - sum);
            sum += capacity;
            line.append(capacity).append(left > 0 ? " " : "");
        }
        System.out.println(line);
    }
}
