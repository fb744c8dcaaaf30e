from critical_table.cli import main

if __name__ == "__main__":
    main(prog_name="ctable")
