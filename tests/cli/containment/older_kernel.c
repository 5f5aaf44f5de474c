/* Runs a command as a less able kernel would: older_kernel no-landlock|listener-taken COMMAND... */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The same on every architecture, and missing from older headers. */
enum { FIRST_LANDLOCK_CALL = 444, LAST_LANDLOCK_CALL = 446 };

int main(int count, char **words) {
    if (count < 3) return 99;
    int listens = strcmp(words[1], "listener-taken") == 0;
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_LANDLOCK_CALL, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_LANDLOCK_CALL, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, listens ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                            listens ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0, &program);
    /* A listener counts only while it is open. EBUSY means that this machine has one already. */
    if (listener >= 0 && listens) fcntl(listener, F_SETFD, 0);
    if (listener >= 0 || errno == EBUSY) execv(words[2], words + 2);
    perror("older_kernel");
    return 99;
}
