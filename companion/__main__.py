from companion.cli import main

if __name__ == "__main__":  # the analysis runs in a process that imports this again
    main(prog_name="ufs")
