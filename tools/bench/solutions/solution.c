#include <stdio.h>

static long long a[1000], lead[1000];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%lld", &a[i]) != 1) return 1;
        lead[i] = a[i];
    }
    for (int i = n - 2; i >= 0; i--) {
        for (int j = i + 1; j < n; j++) {
            long long left = a[i] - lead[j], right = a[j] - lead[j - 1];
            lead[j] = left > right ? left : right;
        }
    }
    printf("%lld\n", lead[n - 1]);
    return 0;
}
