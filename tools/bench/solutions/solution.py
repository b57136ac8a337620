def main() -> None:
    n = int(input())
    a = list(map(int, input().split()))
    lead = a[:]
    for i in range(n - 2, -1, -1):
        for j in range(i + 1, n):
            lead[j] = max(a[i] - lead[j], a[j] - lead[j - 1])
    print(lead[-1])


if __name__ == "__main__":
    main()
